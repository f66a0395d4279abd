import Diagnostics
import Drawing
import Errors
import Layers
import Posix
import SceneFormat

/// An appearance and a scale, either of which may be left to the scene.
package struct Variant: Equatable, Sendable {
  package private(set) var appearance: Appearance?
  package private(set) var scale: Int?

  package static var plain: Variant { Variant() }

  /// One for each suffix.
  package static var every: [Variant] {
    Appearance.allCases.flatMap { appearance in
      (1...3).map { Variant(appearance: appearance, scale: $0) }
    }
  }

  /// Every pair of an appearance and a scale in a list such as `light,dark,1x,2x`.
  package static func all(in list: String) throws(Failure) -> [Variant] {
    let known = ["light", "dark", "1x", "2x", "3x"]
    let names = list.lowercased().split(separator: ",", omittingEmptySubsequences: false).map {
      String($0.trimmed)
    }
    if let unknown = names.first(where: { !known.contains($0) }) {
      throw Failure("unknown variant \(unknown.quoted); use \(Spelling.list(known))")
    }
    let appearances: [Appearance?] = Appearance.allCases.filter { names.contains($0.rawValue) }
    let scales: [Int?] = (1...3).filter { names.contains("\($0)x") }
    return (appearances.isEmpty ? [nil] : appearances).flatMap { appearance in
      (scales.isEmpty ? [nil] : scales).map { Variant(appearance: appearance, scale: $0) }
    }
  }

  /// DocC's mark in a file's name, such as `~dark@2x`.
  package var suffix: String {
    (appearance == .dark ? "~dark" : "") + (scale.flatMap { $0 > 1 ? "@\($0)x" : nil } ?? "")
  }

  /// The path with the suffix before its extension.
  package func addingSuffix(to path: String) -> String {
    let file = FilePath(path)
    let tail = file.name.utf8.count - file.stem.utf8.count
    return String(
      decoding: path.utf8.dropLast(tail) + suffix.utf8.map { $0 } + path.utf8.suffix(tail),
      as: UTF8.self)
  }

  /// A size in pixels is taken as that of `1x`.
  package func applied(to options: JobOptions) -> JobOptions {
    var options = options
    options.overrides.appearance = appearance ?? options.overrides.appearance
    options.signature += [appearance?.rawValue ?? "", String(scale ?? 0)]
    guard let scale else { return options }
    options.overrides.sizing =
      switch options.overrides.sizing ?? .scale(1) {
      case .scale(let base): .scale(base * Double(scale))
      case .width(let width): .width(width * scale)
      case .height(let height): .height(height * scale)
      case .fit(let width, let height): .fit(width: width * scale, height: height * scale)
      }
    return options
  }
}
