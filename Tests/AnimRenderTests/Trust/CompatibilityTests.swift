import Foundation
import JSONSource
import Testing

/// Each folder of `Tests/Releases` has a release's scenes and calls, and in `promises.txt` what they
/// gave then. More may come to be true, but none of that may stop being so.
@Suite struct CompatibilityTests {
  private static let releases = projectRoot + "/Tests/Releases"

  @Test(arguments: try FileManager.default.contentsOfDirectory(atPath: releases))
  func aReleasesPromisesHold(version: String) throws {
    let release = Self.releases + "/" + version
    let found = try facts(about: release)
    if ProcessInfo.processInfo.environment["ANIMRENDER_PIN"] == version {
      try (found.sorted().joined(separator: "\n") + "\n").write(
        toFile: release + "/promises.txt", atomically: true, encoding: .utf8)
    }
    let promised = try lines(of: release + "/promises.txt")
    #expect(promised.count > 100)
    #expect(promised.filter { !found.contains($0) } == [])
  }

  private func lines(of path: String) throws -> [String] {
    String(decoding: try bytes(ofFile: path), as: UTF8.self).split(separator: "\n").map(String.init)
  }

  private func facts(about release: String) throws -> Set<String> {
    let folder = try Folder()
    try folder.check("cp -r '\(release)/scenes' .")
    var facts: Set<String> = []
    for scene in try folder.files(in: "scenes") where !scene.contains("/") {
      let outcome = try folder.check("animrender inspect scenes/\(scene) --json --strict")
      let json = JSON.parse(SourceFile(name: "", bytes: outcome.bytes))
      let shape = ["width", "height", "fps", "frames", "plays"].compactMap {
        json?[$0]?.output.text
      }
      facts.insert("\(scene) is \(shape.joined(separator: " ")), with \(layerCount(json)) layers")
    }
    for command in ["render", "validate", "inspect", "sheet", "plot", "preview", "docs", "gallery"]
    {
      for option in try folder.check("animrender \(command) --help").output.matches(of: /--[a-z-]+/)
      {
        facts.insert("\(command) takes \(option.output)")
      }
    }
    for (index, call) in try lines(of: release + "/calls.txt").enumerated() {
      let (before, outcome) = try (folder.files(in: "."), folder.run(call))
      let json = JSON.parse(SourceFile(name: "", bytes: outcome.bytes))
      let results =
        try ["exits with \(outcome.status)"]
        + folder.files(in: ".").filter { !before.contains($0) }.map { "writes " + $0 }
        + (call == "animrender schema"
          ? words(inSchema: json).map { "knows " + $0 } : keys(of: json).map { "prints " + $0 })
      facts.formUnion(results.map { "call \(index + 1) \($0)" })
    }
    return facts
  }

  private func layerCount(_ json: JSON?) -> Int {
    (json?["layers"] ?? json?["sublayers"])?.elements?.reduce(0) { $0 + 1 + layerCount($1) } ?? 0
  }

  /// The paths to the keys of the first three levels.
  private func keys(of json: JSON?, depth: Int = 3) -> [String] {
    guard let json, depth > 0 else { return [] }
    return (json.elements ?? []).flatMap { keys(of: $0, depth: depth) }
      + (json.members ?? []).flatMap { member in
        [member.key] + keys(of: member.value, depth: depth - 1).map { member.key + "." + $0 }
      }
  }

  /// The keys and the choices that a scene may use.
  private func words(inSchema json: JSON?) -> [String] {
    guard let json else { return [] }
    return (json["properties"]?.members?.map(\.key) ?? [])
      + (json["enum"]?.elements?.compactMap(\.string) ?? [])
      + ((json.elements ?? []) + (json.members?.map(\.value) ?? [])).flatMap(words(inSchema:))
  }
}
