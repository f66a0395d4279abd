import Libraries
import Posix

/// What `system` and `monospace` stand for. Packaging/carry-fonts names the same files.
struct DefaultFont {
  let family: String
  let source: SystemPackage
  /// From the weight 100 up in hundreds.
  private let weightNames: [String]
  private let fileExtension: String
  private let debianFolder: String

  init?(named name: String) {
    let names = [
      "Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black",
    ]
    switch name.lowercased() {
    case "system":
      family = "Inter"
      source = SystemPackage(debian: "fonts-inter", homebrew: "font-inter")
      weightNames = names
      fileExtension = "otf"
      debianFolder = "/usr/share/fonts/opentype/inter"
    case "monospace":
      family = "JetBrains Mono"
      source = SystemPackage(debian: "fonts-jetbrains-mono", homebrew: "font-jetbrains-mono")
      weightNames = names.dropLast()
      fileExtension = "ttf"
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
      let upright = fonts(in: folder, areSlanted: false)
      if upright.count == weightNames.count { return upright + fonts(in: folder, areSlanted: true) }
    }
    return []
  }

  private func fonts(in folder: FilePath, areSlanted: Bool) -> [FontDescriptor] {
    weightNames.enumerated().compactMap { index, weight in
      let style = !areSlanted ? weight : weight == "Regular" ? "Italic" : weight + "Italic"
      let path = folder.appending("\(family.filter { $0 != " " })-\(style).\(fileExtension)")
      guard path.kind == .regular else { return nil }
      return FontDescriptor(
        location: FontLocation(file: path.text, index: 0), weight: Double(100 * (index + 1)),
        styleDistance: areSlanted ? 1 : 0, isSlanted: areSlanted)
    }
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
