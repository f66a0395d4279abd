import Foundation
import Testing

/// One section of docs/recipes.md, in a folder that has the page's inputs.
private struct Recipe {
  let folder: Folder
  let text: String

  init(_ heading: String) throws {
    let page = String(decoding: try bytes(ofFile: projectRoot + "/docs/recipes.md"), as: UTF8.self)
    let sections = page.components(separatedBy: "\n## ").filter { $0.hasPrefix(heading) }
    try #require(sections.count == 1)
    text = sections[0]
    folder = try Folder()
    try folder.check(#"cp -R "$PROJECT/docs/scenes" ."#)
  }

  func blocks(_ language: String) -> [String] {
    text.components(separatedBy: "```" + language + "\n").dropFirst().map {
      $0.components(separatedBy: "```")[0]
    }
  }

  /// Saves the blocks of one language under the names that the recipe gives them.
  func save(_ language: String, as names: [String]) throws {
    let contents = blocks(language)
    try #require(contents.count == names.count)
    for (name, content) in zip(names, contents) {
      #expect(text.contains("`" + name + "`"))
      try folder.write(content, to: name)
    }
  }

  var commands: String { "set -e\n" + blocks("sh").joined() }

  /// One pixel of a file at some time.
  func color(of file: String, at time: Double, x: Int, y: Int, width: Int, height: Int) throws
    -> [Int]
  {
    let line = "animrender '\(file)' --time \(time) -o - --format rgba"
    let frames = try folder.frames(from: line, width: width, height: height)
    try #require(frames.count == 1)
    return frames[0][x, y]
  }
}

/// Each recipe's commands run, and give what the recipe promises.
@Suite struct RecipeTests {
  @Test func everyRecipeHasATest() throws {
    #expect(try Folder.examples("sh", in: "docs/recipes.md").count == 8)
  }

  @Test func theChatHasATintedIconAndANewBubble() throws {
    let recipe = try Recipe("A chat screen")
    try recipe.save("json", as: ["chat.json"])
    try recipe.folder.check(recipe.commands + "animrender validate --strict chat.json")
    let icon = try recipe.color(of: "chat.gif", at: 0, x: 486, y: 426, width: 560, height: 480)
    let before = try recipe.color(of: "chat.gif", at: 0, x: 520, y: 230, width: 560, height: 480)
    let after = try recipe.color(of: "chat.gif", at: 3.5, x: 520, y: 230, width: 560, height: 480)
    #expect(icon == [0, 122, 255, 255])
    #expect(before == [255, 255, 255, 255])
    #expect(after == [0, 122, 255, 255])
  }

  @Test func theReleaseVideoHasItsSizeAndItsMusic() throws {
    let recipe = try Recipe("A release video")
    try recipe.save("json", as: ["release.json"])
    try recipe.folder.check(recipe.commands + "animrender validate --strict release.json")
    let streams = try recipe.folder.check(
      "ffprobe -v error -show_entries stream=codec_name,width,height -of csv=p=0 release.mp4"
    ).output
    #expect(streams.contains("h264,1280,720") && streams.contains("aac"))
    try recipe.folder.check(
      #"ffmpeg -i release.mp4 -vn -af volumedetect -f null - 2>&1 | grep -E 'max_volume: -1?[0-9]\.'"#
    )
  }

  @Test func theRecordingFitsItsLimit() throws {
    let recipe = try Recipe("A screen recording")
    let outcome = try recipe.folder.check(recipe.commands)
    #expect(outcome.errors.contains("to stay within 60000 bytes"))
    #expect(try recipe.folder.read("recording.gif").count <= 60_000)
    #expect(try recipe.folder.decoded("recording.gif", width: 280, height: 240).count > 10)
  }

  @Test func theButtonsMarkerRunsFromIndigoToGreen() throws {
    let recipe = try Recipe("A button")
    try recipe.save("json", as: ["button.json"])
    try recipe.folder.check(recipe.commands)
    let summary = try recipe.folder.check("animrender inspect button.lottie").output
    #expect(summary.contains(#""press", "confirm""#))
    let first = try recipe.color(of: "confirm.gif", at: 0, x: 110, y: 28, width: 220, height: 90)
    let last = try recipe.color(of: "confirm.gif", at: 0.75, x: 110, y: 28, width: 220, height: 90)
    #expect(first[2] > 200 && first[1] < 100)
    #expect(last[1] > 190 && last[2] < 100)
  }

  @Test func theLottieFileTakesTheNewColour() throws {
    let recipe = try Recipe("A Lottie file")
    #expect(try recipe.folder.check(recipe.commands).output.contains(#""accent""#))
    let disc = try recipe.color(of: "success.gif", at: 1.5, x: 70, y: 40, width: 140, height: 140)
    #expect(disc == [255, 45, 85, 255])
  }

  @Test func theReadmeGetsALightAndADarkPicture() throws {
    let recipe = try Recipe("Light and dark")
    try recipe.save("json", as: ["chart.json"])
    try recipe.save("markdown", as: ["README.md"])
    try recipe.folder.check(recipe.commands + "animrender validate --strict chart.json")
    #expect(try recipe.folder.text("README.md").contains(#"srcset="chart~dark.gif""#))
    let light = try recipe.color(of: "chart.gif", at: 0, x: 2, y: 2, width: 300, height: 120)
    let dark = try recipe.color(of: "chart~dark.gif", at: 0, x: 2, y: 2, width: 300, height: 120)
    #expect(light == [255, 255, 255, 255])
    #expect(dark == [13, 17, 23, 255])
  }

  @Test func eachRowGetsAFileAndALongOneFailsAlone() throws {
    let recipe = try Recipe("An animation for each row")
    try recipe.save("json", as: ["toast.json"])
    try recipe.save("csv", as: ["toasts.csv"])
    try recipe.folder.check(recipe.commands)
    #expect(try recipe.folder.files(in: "toasts") == ["de.gif", "en.gif", "fr.gif", "uk.gif"])
    #expect(try recipe.folder.read("toasts/de.gif") != recipe.folder.read("toasts/en.gif"))
    try recipe.folder.check("echo 'fi,Tilauksesi on vastaanotettu onnistuneesti' >> toasts.csv")
    let outcome = try recipe.folder.run(recipe.commands)
    #expect(outcome.status == 1 && outcome.errors.contains("in row 5"))
    #expect(outcome.errors.contains("4 unchanged, 1 failed"))
  }
}

/// This recipe waits its turn among the other Swift code, so that the recorder is compiled only once.
extension SwiftCodeTests {
  @Test func theRecipesCheckNoticesAChangeInTheLibrary() throws {
    let recipe = try Recipe("A GIF of your Core Animation code")
    try recipe.save("swift", as: ["Sources/PulseView.swift", "Pulse.swift"])
    let cache = #"export XDG_CACHE_HOME="$PROJECT/.build/test-cache"; "#
    try recipe.folder.check(cache + recipe.commands)
    // The page's picture is made from the scene that this code records.
    try recipe.folder.check("animrender scenes/pulse.json -o shown.gif && cmp shown.gif Pulse.gif")

    let changed = recipe.blocks("swift")[0].replacing("toValue = 3", with: "toValue = 2")
    try recipe.folder.write(changed, to: "Sources/PulseView.swift")
    let check = String(recipe.commands.split(separator: "\n").last ?? "")
    #expect(try recipe.folder.run(cache + check).status == 1)
    #expect(try recipe.folder.files(in: "diffs") == ["Pulse.gif.png"])
  }
}
