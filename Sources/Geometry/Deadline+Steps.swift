import Errors

extension Deadline {
  /// For a loop of short steps. It reads the clock only at one step in 1,024.
  func hasPassed(atStep step: Int) -> Bool { step & 1023 == 1023 && hasPassed }
}
