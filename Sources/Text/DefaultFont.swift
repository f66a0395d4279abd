import Libraries
import Posix

/// What `system` and `monospace` stand for. Packaging/carry-fonts names the same files.
struct DefaultFont {
  let family: String
  let source: SystemPackage
  /// The names of its files, from the weight 100 up in hundreds.
  private let files: [String]
  private let debianFolder: String

  init?(named name: String) {
    let styles = [
      "Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black",
    ]
    switch name.lowercased() {
    case "system":
      family = "Inter"
      source = SystemPackage(debian: "fonts-inter", homebrew: "font-inter")
      files = styles.map { "Inter-\($0).otf" }
      debianFolder = "/usr/share/fonts/opentype/inter"
    case "monospace":
      family = "JetBrains Mono"
      source = SystemPackage(debian: "fonts-jetbrains-mono", homebrew: "font-jetbrains-mono")
      files = styles.dropLast().map { "JetBrainsMono-\($0).ttf" }
      debianFolder = "/usr/share/fonts/truetype/jetbrains-mono"
    default: return nil
    }
  }

  /// The copies that were installed with the program, or else the files in the place where the system's
  /// package puts them. Starting fontconfig takes longer than many a render, so it is asked only if this is
  /// empty.
  var knownFonts: [FontDescriptor] {
    let carried = FilePath.program?.parent.parent.appending("share/animrender/fonts")
    for case let folder? in [carried, packageFolder] {
      let paths = files.map(folder.appending)
      guard paths.allSatisfy({ $0.kind == .regular }) else { continue }
      return paths.enumerated().map {
        FontDescriptor(
          location: FontLocation(file: $1.text, index: 0), weight: Double(100 * ($0 + 1)),
          styleDistance: 0)
      }
    }
    return []
  }

  /// Nil if fontconfig has been pointed at other fonts than the system's.
  private var packageFolder: FilePath? {
    guard InstalledFonts.variables.allSatisfy({ environmentVariable($0) == nil }) else {
      return nil
    }
    #if os(macOS)
      return environmentVariable("HOME").map { FilePath($0).appending("Library/Fonts") }
    #else
      return FilePath(debianFolder)
    #endif
  }
}
