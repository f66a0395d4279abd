import Assets
import Diagnostics
import Errors
import JSONSource

/// A Telegram sticker or a dotLottie file, unpacked.
package struct Archive {
  /// The animation's path in a dotLottie file. A sticker has none.
  package let name: String?
  package let json: [UInt8]
  /// All the files in a dotLottie file, by their paths.
  package private(set) var files: [String: [UInt8]] = [:]
  /// A warning for each thing in it that is not used.
  package private(set) var omissions: [String] = []

  /// Nil if the bytes are neither gzip nor zip.
  package init?(_ bytes: [UInt8]) throws(Failure) {
    if Gzip.recognizes(bytes) {
      name = nil
      json = try Gzip.unpack(bytes)
      return
    }
    guard Zip.recognizes(bytes) else { return nil }
    let files = try Zip.unpack(bytes)

    // Versions 2 and 1 of dotLottie differ in their folders and in the keys of their manifests.
    let folders = ["a/", "animations/"]
    let animations = files.keys.filter { path in
      folders.contains(where: path.hasPrefix) && path.hasSuffix(".json")
    }
    let manifest = files["manifest.json"].flatMap { JSON.parse(SourceFile(name: "", bytes: $0)) }
    let listed = manifest?["animations"]?.elements ?? []
    let ids = [
      manifest?["initial"]?["animation"], manifest?["activeAnimationId"], listed.first?["id"],
    ]
    let preferred = ids.compactMap { $0?.string }.flatMap { id in folders.map { "\($0)\(id).json" }
    }
    guard let chosen = preferred.first(where: { files[$0] != nil }) ?? animations.min(),
      let json = files[chosen]
    else {
      throw Failure("this zip file has no animation in animations/ or a/, so it is not dotLottie")
    }
    name = chosen
    self.json = json
    self.files = files

    if animations.count > 1 {
      omissions.append("only \(chosen.quoted) of its \(animations.count) animations is drawn")
    }
    let themes = listed.flatMap { [$0["initialTheme"], $0["defaultTheme"]] }
    if themes.contains(where: { $0?.isNull == false }) {
      omissions.append("its theme is not applied; give the slots their values with --set")
    }
  }
}
