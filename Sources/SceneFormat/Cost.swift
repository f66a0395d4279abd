/// What the parts of a scene cost, in steps of a `WorkBudget`. Each covers all that follows from the
/// part until the scene is finished. The `refusals` benchmark keeps them true.
enum Cost {
  static var layer: Int { 210 }
  /// For each layer around one, which names and clocks are looked up through.
  static var ancestor: Int { 4 }
  static var object: Int { 15 }
  static var key: Int { 5 }
  /// A key that is a key path.
  static var setting: Int { 20 }
  static var animation: Int { 35 }
  /// Besides its value, for the memory that it keeps.
  static var keyframe: Int { 5 }
  static var cell: Int { 150 }
  /// The key paths of a cell with a name, each time that they are listed.
  static var cellKeyPaths: Int { 500 }
  /// A byte of a layer's longest text, whose outlines will take kilobytes.
  static var textByte: Int { 24 }
  /// Finding a file, or a font.
  static var file: Int { 150 }
  /// A layer's states and actions.
  static var machine: Int { 150 }
  /// An event that a state answers.
  static var exit: Int { 20 }
  /// A spring that is fitted to its duration.
  static var fit: Int { 400 }
  static var param: Int { 40 }
  /// An item of a list that comes as text without brackets, and is parsed alone.
  static var looseItem: Int { 40 }
  /// A style or a component, each time that it is used.
  static var definition: Int { 30 }
  /// Looking for the layers that a name means, and each that is found.
  static var search: Int { 60 }
  static var target: Int { 32 }
  static var value: Int { 4 }
  /// Text that spells a value, such as a colour, besides three steps for each of its bytes.
  static var spelling: Int { 6 }
  static var respelling: Int { 50 }
  static var expression: Int { 25 }
  static var expressionByte: Int { 3 }
  /// An expression that stays live.
  static var binding: Int { 55 }
  /// A name, for each layer that it is entered under.
  static var name: Int { 20 }
  /// Each name that is listed for advice on a misspelled one.
  static var candidate: Int { 20 }
  static var warning: Int { 40 }
  /// Its advice is slow to find, and a repeat finds it each time.
  static var error: Int { 10_000 }
}
