/// What playing a script costs, in steps of a `WorkBudget`. Scores pay for their own evaluation.
enum Cost {
  /// Anything that the agenda holds, and a row of the history.
  static var event: Int { 15 }
  /// One change in a transaction, with the animation that bridges it.
  static var change: Int { 125 }
  /// A new epoch, and each thing that it copies from the one before.
  static var epoch: Int { 15 }
  static var copy: Int { 6 }
  /// An earlier animation, whose key paths a new one looks through.
  static var claim: Int { 25 }
  /// A layer on the way up to the scene.
  static var ancestor: Int { 4 }
  /// A layer in a hit test.
  static var hit: Int { 22 }
  static var finger: Int { 150 }
  /// A strand that is set going again, which searches its curve for where it was.
  static var resumption: Int { 850 }
  /// An animation that is sampled to see which way it turns.
  static var spin: Int { 600 }
}
