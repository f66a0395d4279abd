import AnimRenderKit
import Drawing
import Errors
import Layers
import PixelKernels
import Raster
import Testing

@Suite struct SameBytesTests {
  @Test(arguments: 0..<150)
  func framesIgnoreKernelsBandsDamageAndOrder(seed: Int) throws {
    var random = SeededRandom(seed)
    let (width, height) = (random.integer(30...seed * 4 + 60), random.integer(30...140))
    let loaded = try loadRandom(random.sceneText(width: width, height: height, isOpaque: false))
    let times = (0..<12).map(loaded.playback.time)
    let (lists, expected) = (times.map(loaded.displayList), times.map { Picture(loaded, at: $0) })

    for kernels in Kernels.supported {
      for (tracksDamage, isShuffled) in [(true, false), (true, true), (false, true)] {
        var options = Rasterizer.Configuration()
        (options.kernels, options.tracksDamage, options.bandShift) = (
          kernels, tracksDamage, random.integer(1...7)
        )
        options.pictureBytes = random.pick([nil, nil, 0, 30_000])
        let rasterizer = Rasterizer(width: width, height: height, options: options)
        let order = isShuffled ? lists.indices.shuffled(using: &random) : Array(lists.indices)
        let wrong = order.filter {
          rasterizer.draw(lists[$0])
          return Picture(rasterizer.canvas) != expected[$0]
        }
        #expect(
          wrong == [], "\(kernels.name), damage \(tracksDamage), bands of \(1 << options.bandShift)"
        )
      }
    }
  }

  @Test(arguments: 0..<6, ["out.gif", "out.mp4", "out.rgba", "%d.png"])
  func filesIgnoreThreadsKernelsAndDamage(seed: Int, name: String) throws {
    var random = SeededRandom(1000 + seed)
    let text = random.sceneText(width: 150, height: 90, isOpaque: seed < 3).replacing(
      #""fps": 12"#, with: #""fps": 40"#)
    let format = try #require(OutputFormat.allCases.first { name.hasSuffix($0.rawValue) })
    let settings: [(Int, Kernels, Bool)] = [
      (1, .baseline, false), (1, .fastest, true), (2, .baseline, true), (7, .fastest, true),
    ]
    let results = try settings.map { jobs, kernels, tracksDamage in
      let files = FileTransaction()
      var job = RenderJob(scene: try loadRandom(text))
      (job.threadCount, job.raster.kernels, job.raster.tracksDamage) = (jobs, kernels, tracksDamage)
      let folder = try Folder()
      try #require(
        job.write([Output(path: folder.path + "/" + name, format: format)], in: files).summaries
          .count == 1)
      try files.commit()
      return try folder.contents.map(folder.read)
    }
    #expect(Set(results).count == 1)
  }

  @Test func aFrameThatWasGivenUpLeavesNoTrace() throws {
    let loaded = try load(
      scene(layers: #"{"size": [40, 40], "backgroundColor": "red", "blur": 2}"#))
    let rasterizer = Rasterizer(width: 100, height: 100)
    rasterizer.deadline = Deadline(at: .now)
    #expect(rasterizer.draw(loaded.displayList(at: 0)) == [])
    rasterizer.deadline = .never
    rasterizer.draw(loaded.displayList(at: 0))
    #expect(Picture(rasterizer.canvas) == Picture(loaded))
  }

  @Test func onlyWhatChangedIsRepainted() throws {
    let dot =
      #"{"frame": [300, 200, 10, 10], "backgroundColor": "red", "animations": [{"keyPath": "position.x", "by": 20, "duration": 1}]}"#
    let loaded = try load(
      #"{"size": [800, 600], "layers": [{"opacity": 0.5, "backgroundColor": "blue", "sublayers": [\#(dot)]}]}"#
    )
    let rasterizer = Rasterizer(width: 800, height: 600)
    let areas = [0, 0.5, 1, 2].map {
      rasterizer.draw(loaded.displayList(at: $0)).reduce(0) {
        $0 + $1.columns.count * $1.rows.count
      }
    }
    #expect(areas[0] == 800 * 600 && areas[3] == 0)
    #expect(areas[1...2].allSatisfy { (200...4096).contains($0) })
  }

  /// The rim is 2 wide and 1,800 long, and a tile is 32 wide.
  @Test func onlyWhatAStillMaskShowsIsRepainted() throws {
    let loaded = try load(
      #"""
      {"size": [800, 600], "layers": [{
        "mask": {"size": [500, 400], "cornerRadius": 30, "borderWidth": 2},
        "sublayers": [{"type": "gradient", "colors": ["red", "blue"],
          "animations": [{"keyPath": "transform.rotation", "by": 1, "duration": 1}]}]}]}
      """#)
    let rasterizer = Rasterizer(width: 800, height: 600)
    rasterizer.draw(loaded.displayList(at: 0))
    for time in [0.5, 1] {
      let repainted = rasterizer.draw(loaded.displayList(at: time))
      #expect(repainted.reduce(0) { $0 + $1.columns.count * $1.rows.count } <= 1800 * 40)
      #expect(Picture(rasterizer.canvas) == Picture(loaded, at: time))
    }
  }

  #if arch(x86_64) && os(Linux)
    /// Nehalem has no AVX, so one such instruction on the baseline path would kill the program.
    @Test func theCommandRunsWithoutAVX2AndGivesTheSameBytes() throws {
      var random = SeededRandom(8)
      let folder = try Folder(scene: random.sceneText(width: 160, height: 120))
      let outputs = "-o $0/a.gif -o $0/a.mp4 -o $0/a.png -o $0/a.rgba"
      for (name, runner) in [("native", ""), ("old", "qemu-x86_64 -cpu Nehalem")] {
        try folder.check("\(runner) '\(binary)' scene.json " + outputs.replacing("$0", with: name))
        try folder.check(
          "\(runner) '\(binary)' \"$PROJECT/scenes/spinner.json\" --background clear -o \(name)/b.gif -o \(name)/b.rgba"
        )
      }
      #expect(try folder.contents.count == 15)
      try folder.check("diff -r native old >&2")
    }
  #endif
}

/// A random text is often larger than its layer, which is the one thing that may be reported.
private func loadRandom(_ json: String) throws -> Scene {
  let file = SceneFile(name: "test.json", bytes: Array(json.utf8))
  #expect(
    file.diagnosticsBesidesUnseenLayers.filter { !$0.message.contains("give it more room") }.isEmpty
  )
  return try #require(file.scene)
}
