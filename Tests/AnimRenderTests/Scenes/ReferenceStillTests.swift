import AnimRenderKit
import Assets
import Batches
import Drawing
import Foundation
import Images
import Posix
import Testing

/// Every shipped scene looks as it does in `Tests/Stills`. Those pictures are our own, so this finds
/// changes, and says nothing of what is right. `make stills` renews them.
@Suite struct ReferenceStillTests {
  private static let stills = projectRoot + "/Tests/Stills"
  private static let differences = projectRoot + "/.build/stills"
  private static let isRenewing =
    ProcessInfo.processInfo.environment["ANIMRENDER_RENEW_STILLS"] != nil

  /// In levels of a channel. It allows for rounding, but not for an edge that has moved by a fiftieth of
  /// a pixel.
  private static let tolerance = 2

  /// Each is a percentage of the scene's length, with an appearance.
  private static let moments = [
    (8, "light"), (23, "light"), (41, "dark"), (59, "light"), (77, "light"),
  ]

  private static func sceneNames() throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: projectRoot + "/scenes")
      .filter { $0.hasSuffix(".json") }.map { FilePath($0).stem }.sorted()
  }

  /// The stills have Debian 12's fonts. Other systems have other versions of them, with other shapes.
  private static func comparableSceneNames() throws -> [String] {
    let release = try? String(contentsOfFile: "/etc/debian_version", encoding: .utf8)
    guard release?.hasPrefix("12.") != true else { return try sceneNames() }
    return try sceneNames().filter { name in
      let file = SceneFile(SceneSource(path: "\(projectRoot)/scenes/\(name).json", root: nil))
      return !file.inputs.paths.contains(where: AssetStore.isFontFile)
    }
  }

  @Test(arguments: try comparableSceneNames())
  func aShippedSceneLooksAsItDid(name: String) throws {
    let folder = try Folder()
    let path = "\(projectRoot)/scenes/\(name).json"
    let scene = try AnimatedScene(contentsOfFile: path)
    for (percentage, appearance) in Self.moments {
      let still = "\(name)-\(percentage).png"
      let frame = scene.frameCount * percentage / 100
      try folder.check(
        "animrender '\(path)' --frames \(frame) --appearance \(appearance) -o \(still)")
      let reference = FilePath(Self.stills).appending(still)
      let rendered = FilePath(folder.path).appending(still)
      let gap =
        try reference.kind == nil
        ? 255 : picture(at: reference).largestDifference(from: picture(at: rendered))
      guard gap > (Self.isRenewing ? 0 : Self.tolerance) else { continue }
      if Self.isRenewing {
        try FileWriter().save(rendered.contents(), to: reference)
      } else if reference.kind == nil {
        Issue.record("there is no \(reference.text); run make stills")
      } else {
        let picture = Self.differences + "/" + still
        try ImageDifference(old: reference, new: rendered).image().save(
          to: picture, writer: FileWriter())
        Issue.record(
          "\(still) differs by \(gap) levels; see \(picture), and run make stills if that is meant")
      }
    }
  }

  @Test(.disabled(if: isRenewing)) func everyStillHasItsScene() throws {
    let expected = try Self.sceneNames().flatMap { name in
      Self.moments.map { "\(name)-\($0.0).png" }
    }
    #expect(try names(inFolder: Self.stills) == expected.sorted())
  }

  private func picture(at path: FilePath) throws -> Picture {
    Picture(try ImageDecoder(path.contents()).bitmap())
  }
}
