import Posix

/// What `system` and `monospace` stand for.
struct DefaultFont {
  let family: String
  let package: String
  /// The package's files, from the weight 100 up in hundreds.
  private let files: [String]

  init?(named name: String) {
    let styles = [
      "Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black",
    ]
    switch name.lowercased() {
    case "system":
      family = "Inter"
      package = "fonts-inter"
      files = styles.map { "/usr/share/fonts/opentype/inter/Inter-\($0).otf" }
    case "monospace":
      family = "JetBrains Mono"
      package = "fonts-jetbrains-mono"
      files = styles.dropLast().map {
        "/usr/share/fonts/truetype/jetbrains-mono/JetBrainsMono-\($0).ttf"
      }
    default: return nil
    }
  }

  /// Starting fontconfig takes longer than many a render, so the files are first looked for where
  /// Debian puts them. Empty if they are not all there, or if fontconfig has been pointed elsewhere.
  var packagedFonts: [FontDescriptor] {
    guard InstalledFonts.variables.allSatisfy({ environmentVariable($0) == nil }),
      files.allSatisfy({ FilePath($0).kind == .regular })
    else { return [] }
    return files.enumerated().map {
      FontDescriptor(
        location: FontLocation(file: $1, index: 0), weight: Double(100 * ($0 + 1)), styleDistance: 0
      )
    }
  }
}
