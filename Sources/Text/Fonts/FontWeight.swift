package enum FontWeight {
  /// UIKit's names for the weights 100 to 900.
  package static var names: [String] {
    ["ultraLight", "thin", "light", "regular", "medium", "semibold", "bold", "heavy", "black"]
  }
}
