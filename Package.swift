// swift-tools-version:6.2
import PackageDescription

/// Pixel loops are unusably slow without optimization, and the kernels rely on being inlined.
let optimized: [SwiftSetting] = [.unsafeFlags(["-O"])]

/// A manifest knows only the machine that it runs on, so a build for another one has to name that.
#if arch(x86_64)
  let architecture = Context.environment["ANIMRENDER_ARCH"] ?? "x86_64"
#else
  let architecture = Context.environment["ANIMRENDER_ARCH"] ?? "arm64"
#endif

/// arm64 needs no flag for NEON.
let simd: [SwiftSetting] =
  [.define("SECOND_BUILD")]
  + (architecture == "x86_64" ? [.unsafeFlags(["-Xcc", "-march=x86-64-v3"])] : [])

/// The libraries that are loaded on first use, by their names for pkg-config and for Homebrew.
///
/// SwiftPM links all that pkg-config names, which would make the command twenty times as slow to start.
/// So it is asked only on macOS, whose linker can drop them again. On Linux, the headers are in the default
/// places, but for FreeType's.
let loadedLibraries: KeyValuePairs = [
  "expat": "expat", "fontconfig": "fontconfig", "freetype2": "freetype", "fribidi": "fribidi",
  "harfbuzz": "harfbuzz",
  "icu-uc": "icu4c", "lcms2": "little-cms2", "libavformat": "ffmpeg", "libcmark-gfm": "cmark-gfm",
  "libjpeg": "jpeg-turbo", "libmd": "libmd", "libwebp": "webp", "libzip": "libzip",
]
let freeTypeHeaders: [CSetting] = [
  .unsafeFlags(["-iwithsysroot", "/usr/include/freetype2"], .when(platforms: [.linux]))
]

/// giflib has no file for pkg-config.
let homebrew = architecture == "arm64" ? "/opt/homebrew" : "/usr/local"
let homebrewLinking: [LinkerSetting] = [
  .unsafeFlags(
    ["-L\(homebrew)/opt/giflib/lib", "-Xlinker", "-dead_strip_dylibs"], .when(platforms: [.macOS]))
]

/// With the runtime linked in, the command is one file and starts in half the time.
let staticRuntime: [LinkerSetting] = [
  .unsafeFlags(["-static-stdlib"], .when(platforms: [.linux], configuration: .release))
]

/// What each module builds on. Imports run one way: from later lines to earlier ones.
let foundations: [String: [String]] = [
  "CLibAV": ["CHomebrew"],
  "CLibraries": ["CHomebrew", "CPNG"],
  "Posix": ["CBuildID", "CPUProbe", "Errors"],
  "Libraries": ["Posix", "CLibraries", "CLibAV"],
  "Locales": ["Libraries"],
  "Geometry": ["Errors", "PortableMath"],
  "Timing": ["Errors", "PortableMath"],
  "Diagnostics": ["Errors", "PortableMath"],
  "JSONSource": ["Diagnostics"],
  "Drawing": ["Geometry", "Timing", "Diagnostics", "CMemory"],
  "Images": ["Drawing", "Libraries", "CZlib", "CGIF"],
  "Media": ["Images"],
  "Text": ["Images", "Locales"],
  "SVG": ["Text"],
  "Assets": ["SVG", "Media", "JSONSource"],
  "Expressions": ["Drawing", "JSONSource", "Locales"],
  "Layers": ["Assets", "Expressions", "Timing"],
  "Timeline": ["Layers"],
  "Lottie": ["Assets", "Timing"],
  "SceneFormat": ["Timeline", "Lottie"],
  "PixelKernelsSIMD": ["PixelKernels"],
  "Raster": ["Drawing", "PixelKernelsSIMD", "CPUProbe"],
  "Encoders": ["Media", "Timing", "PixelKernels"],
  "Export": ["Raster", "Encoders"],
  "Playgrounds": ["Libraries", "JSONSource"],
  "AnimRenderKit": ["SceneFormat", "Export", "Playgrounds"],
  "Batches": ["AnimRenderKit"],
  "Checks": ["AnimRenderKit"],
  "Authoring": ["Batches"],
  "animrender": ["Authoring", "Checks"],
  "FuzzReaders": ["Authoring"],
  "fuzzer": ["FuzzReaders"],
  "AnimRenderTests": ["FuzzReaders"],
  "QuartzCore": ["UIKit"],
  "PlaygroundSupport": ["UIKit"],
  "AnimRenderUIKit": ["AnimRenderKit", "QuartzCore", "PlaygroundSupport", "_Testing_UIKit"],
  "RecorderTests": ["AnimRenderUIKit"],
]

/// Indirect dependencies are declared too. SwiftPM recompiles a module only when a declared one
/// changes, and would otherwise link code built for an outdated layout of a type.
func dependencies(of name: String) -> [Target.Dependency] {
  func all(_ name: String) -> [String] { foundations[name, default: []].flatMap { [$0] + all($0) } }
  return Set(all(name)).sorted().map {
    .target(name: $0, condition: $0 == "CHomebrew" ? .when(platforms: [.macOS]) : nil)
  }
}

func module(_ name: String, _ settings: [SwiftSetting]? = nil) -> Target {
  .target(name: name, dependencies: dependencies(of: name), swiftSettings: settings)
}

let package = Package(
  name: "animrender",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "animrender", targets: ["animrender"]),
    .library(name: "AnimRenderKit", targets: ["AnimRenderKit"]),
  ],
  targets: [
    .systemLibrary(name: "CGIF", providers: [.apt(["libgif-dev"]), .brew(["giflib"])]),
    .systemLibrary(
      name: "CPNG", pkgConfig: "libpng", providers: [.apt(["libpng-dev"]), .brew(["libpng"])]),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
    .systemLibrary(
      name: "CHomebrew", pkgConfig: loadedLibraries.map(\.key).joined(separator: " "),
      providers: [.brew(loadedLibraries.map(\.value))]),
    .target(
      name: "CLibraries", dependencies: dependencies(of: "CLibraries"), cSettings: freeTypeHeaders),
    module("CBuildID"),
    module("CLibAV"),
    module("CMemory"),
    module("CPUProbe"),
    module("Errors"),
    module("Posix"),
    module("Libraries"),
    module("Locales"),
    module("PortableMath"),
    module("Geometry"),
    module("Timing"),
    module("Diagnostics"),
    module("JSONSource"),
    module("Drawing"),
    module("Images"),
    module("Media"),
    module("Text"),
    module("SVG"),
    module("Assets"),
    module("Expressions"),
    module("Layers"),
    module("Timeline"),
    module("Lottie"),
    module("SceneFormat"),
    module("PixelKernels", optimized),
    module("PixelKernelsSIMD", optimized + simd),
    module("Raster"),
    .target(
      name: "Encoders", dependencies: dependencies(of: "Encoders"), linkerSettings: homebrewLinking),
    module("Export"),
    module("Playgrounds"),
    module("AnimRenderKit"),
    module("Batches"),
    module("Checks"),
    module("Authoring"),
    .executableTarget(
      name: "animrender", dependencies: dependencies(of: "animrender"),
      linkerSettings: staticRuntime),
    .target(
      name: "FuzzReaders", dependencies: dependencies(of: "FuzzReaders"), path: "Fuzz/Readers"),
    .testTarget(name: "AnimRenderTests", dependencies: dependencies(of: "AnimRenderTests")),
  ],
  swiftLanguageModes: [.v6]
)

// On a Mac, these modules would take the place of the system's own for every target.
#if os(Linux)
  /// As the command compiles the recorder. It does too little work to gain from optimization.
  let recorder: [SwiftSetting] = [.swiftLanguageMode(.v5), .unsafeFlags(["-Onone"])]
  package.targets += [
    "UIKit", "QuartzCore", "PlaygroundSupport", "_Testing_UIKit", "AnimRenderUIKit",
  ].map {
    .target(
      name: $0, dependencies: dependencies(of: $0), path: "Recorder/\($0)", swiftSettings: recorder)
  }
  package.targets.append(
    .testTarget(
      name: "RecorderTests", dependencies: dependencies(of: "RecorderTests"),
      swiftSettings: recorder))
  package.products.append(.library(name: "AnimRenderUIKit", targets: ["AnimRenderUIKit"]))
#endif

// Another compiler may find more to warn of, so only our own checks ask for this.
// They need no debug information, and are quicker without.
if Context.environment["ANIMRENDER_STRICT"] != nil {
  for target in package.targets where target.type != .system {
    target.swiftSettings = (target.swiftSettings ?? []) + [.unsafeFlags(["-gnone"])]
    guard target.type != .test else { continue }
    target.swiftSettings = (target.swiftSettings ?? []) + [.unsafeFlags(["-warnings-as-errors"])]
    target.cSettings = (target.cSettings ?? []) + [.unsafeFlags(["-Werror"])]
  }
}

// It has no `main` of its own, and links only with libFuzzer.
if Context.environment["ANIMRENDER_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(name: "fuzzer", dependencies: dependencies(of: "fuzzer"), path: "Fuzz/Engine")
  )
}
