// swift-tools-version:6.2
import PackageDescription

/// Pixel loops are unusably slow without optimization, and the kernels rely on being inlined.
let optimized: [SwiftSetting] = [.unsafeFlags(["-O"])]

#if arch(x86_64)
  let avx2: [SwiftSetting] = [.define("AVX2"), .unsafeFlags(["-Xcc", "-march=x86-64-v3"])]
#else
  let avx2: [SwiftSetting] = []
#endif

/// With the runtime linked in, the command is one file and starts in half the time.
let staticRuntime: [LinkerSetting] = [
  .unsafeFlags(["-static-stdlib"], .when(platforms: [.linux], configuration: .release))
]

/// What each module builds on. Imports run one way: from later lines to earlier ones.
let foundations: [String: [String]] = [
  "Posix": ["CPUProbe", "Errors"],
  "Geometry": ["Errors", "PortableMath"],
  "Timing": ["Errors", "PortableMath"],
  "Diagnostics": ["Errors", "PortableMath"],
  "JSONSource": ["Diagnostics"],
  "Drawing": ["Geometry", "CMemory"],
  "Images": ["Drawing", "Posix", "CLibraries", "CPNG", "CZlib"],
  "Text": ["Images", "Diagnostics"],
  "Assets": ["Text", "JSONSource"],
  "Expressions": ["Drawing", "JSONSource"],
  "Layers": ["Assets", "Expressions", "Timing"],
  "Timeline": ["Layers"],
  "Lottie": ["Assets", "Timing"],
  "SceneFormat": ["Timeline", "Lottie"],
  "PixelKernelsAVX2": ["PixelKernels"],
  "Raster": ["Drawing", "PixelKernelsAVX2", "CPUProbe"],
  "Encoders": [
    "Drawing", "Timing", "PixelKernels", "Posix", "CLibraries", "CGIF", "CPNG", "CLibAV", "CZlib",
  ],
  "AnimRenderKit": ["SceneFormat", "Raster", "Encoders"],
  "Batches": ["AnimRenderKit", "CBuildID"],
  "Authoring": ["Batches"],
  "animrender": ["Authoring"],
  "FuzzReaders": ["Authoring"],
  "fuzzer": ["FuzzReaders"],
  "AnimRenderTests": ["FuzzReaders"],
]

/// Indirect dependencies are declared too. SwiftPM recompiles a module only when a declared one
/// changes, and would otherwise link code built for an outdated layout of a type.
func dependencies(of name: String) -> [Target.Dependency] {
  func all(_ name: String) -> [String] { foundations[name, default: []].flatMap { [$0] + all($0) } }
  return Set(all(name)).sorted().map { .target(name: $0) }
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
    .systemLibrary(name: "CGIF", providers: [.apt(["libgif-dev"])]),
    .systemLibrary(name: "CPNG", providers: [.apt(["libpng-dev"])]),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
    module("CLibraries"),
    module("CBuildID"),
    module("CLibAV"),
    module("CMemory"),
    module("CPUProbe"),
    module("Errors"),
    module("Posix"),
    module("PortableMath"),
    module("Geometry"),
    module("Timing"),
    module("Diagnostics"),
    module("JSONSource"),
    module("Drawing"),
    module("Images"),
    module("Text"),
    module("Assets"),
    module("Expressions"),
    module("Layers"),
    module("Timeline"),
    module("Lottie"),
    module("SceneFormat"),
    module("PixelKernels", optimized),
    module("PixelKernelsAVX2", optimized + avx2 + [.define("SECOND_BUILD")]),
    module("Raster"),
    module("Encoders"),
    module("AnimRenderKit"),
    module("Batches"),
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

// It has no `main` of its own, and links only with libFuzzer.
if Context.environment["ANIMRENDER_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(name: "fuzzer", dependencies: dependencies(of: "fuzzer"), path: "Fuzz/Engine")
  )
}
