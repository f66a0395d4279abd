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
    .target(name: "CLibAV"),
    .target(name: "CPUProbe"),
    .target(name: "Posix", dependencies: ["CPUProbe"]),
    .target(name: "PortableMath"),

    .target(name: "Geometry", dependencies: ["PortableMath"]),
    .target(name: "Timing", dependencies: ["PortableMath"]),
    .target(name: "JSONSource", dependencies: ["PortableMath"]),
    .target(name: "Drawing", dependencies: ["Geometry"]),
    .target(name: "Layers", dependencies: ["Drawing", "Timing"]),
    .target(name: "SceneFormat", dependencies: ["JSONSource", "Layers"]),

    .target(name: "PixelKernels", swiftSettings: optimized),
    .target(
      name: "PixelKernelsAVX2", dependencies: ["PixelKernels"],
      swiftSettings: optimized + avx2 + [.define("SECOND_BUILD")]),
    .target(
      name: "Raster", dependencies: ["Drawing", "PixelKernels", "PixelKernelsAVX2", "CPUProbe"]),
    .target(
      name: "Encoders",
      dependencies: ["Drawing", "Timing", "PixelKernels", "Posix", "CGIF", "CPNG", "CLibAV"]),

    .target(name: "AnimRenderKit", dependencies: ["SceneFormat", "Raster", "Encoders"]),
    .executableTarget(
      name: "animrender", dependencies: ["AnimRenderKit"], linkerSettings: staticRuntime),
  ],
  swiftLanguageModes: [.v6]
)
