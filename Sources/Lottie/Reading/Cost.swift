/// What the parts of a Lottie file cost to read, in steps of a `WorkBudget`.
enum Cost {
  /// An item of a list of layers, shapes, masks or effects.
  static var item: Int { 45 }
  static var layer: Int { 40 }
  static var property: Int { 8 }
  static var keyframe: Int { 25 }
  /// A curved way from one keyframe to the next, which is measured.
  static var route: Int { 40 }
  static var point: Int { 5 }
  /// A plain shape: making its outline, and its picture, and one more pass of a style over it.
  static var outline: Int { 35 }
  static var picture: Int { 15 }
  static var pass: Int { 35 }
  /// A text document, each line and byte of it, and each segment of its glyphs.
  static var text: Int { 300 }
  static var line: Int { 200 }
  static var textByte: Int { 15 }
  static var glyphSegment: Int { 5 }
  /// A slot's value that comes as text and is parsed, and each byte of it.
  static var givenText: Int { 50 }
  static var givenByte: Int { 2 }
  /// A slot's or a marker's name, or a warning.
  static var name: Int { 25 }
}
