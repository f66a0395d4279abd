import CLibAV
import CLibraries

/// Every library that is loaded on first use, in the version whose headers were compiled against.
extension SharedLibrary {
  package static let harfBuzz = SharedLibrary(
    name: "harfbuzz", version: "0",
    source: SystemPackage(debian: "libharfbuzz0b", homebrew: "harfbuzz"))
  package static let freeType = SharedLibrary(
    name: "freetype", version: "6",
    source: SystemPackage(debian: "libfreetype6", homebrew: "freetype"))
  package static let friBidi = SharedLibrary(
    name: "fribidi", version: "0", source: SystemPackage(debian: "libfribidi0", homebrew: "fribidi")
  )
  package static let fontconfig = SharedLibrary(
    name: "fontconfig", version: "1",
    source: SystemPackage(debian: "libfontconfig1", homebrew: "fontconfig"))
  package static let littleCMS = SharedLibrary(
    name: "lcms2", version: "2",
    source: SystemPackage(debian: "liblcms2-2", homebrew: "little-cms2"))
  package static let webP = SharedLibrary(
    name: "webp", version: "7", source: SystemPackage(debian: "libwebp7", homebrew: "webp"))
  package static let webPDemux = SharedLibrary(
    name: "webpdemux", version: "2",
    source: SystemPackage(debian: "libwebpdemux2", homebrew: "webp"))
  package static let expat = SharedLibrary(
    name: "expat", version: "1", source: SystemPackage(debian: "libexpat1", homebrew: "expat"))
  package static let libMD = SharedLibrary(
    name: "md", version: "0", source: SystemPackage(debian: "libmd0", homebrew: "libmd"))
  package static let javaScriptCore = SharedLibrary(
    name: "javascriptcoregtk-4.1", version: "0",
    source: SystemPackage(debian: "libjavascriptcoregtk-4.1-0", homebrew: ""),
    framework: "JavaScriptCore", reservedGiB: 8)

  package static let libAV = versioned("avformat", libav_major_version, homebrew: "ffmpeg")
  package static let swScale = versioned("swscale", swscale_major_version, homebrew: "ffmpeg")
  package static let swResample = versioned(
    "swresample", swresample_major_version, homebrew: "ffmpeg")
  package static let icu = versioned(
    "icuuc", icu_major_version, debian: "libicu", homebrew: "icu4c@\(icu_major_version)")
  package static let icuFormatting = versioned(
    "icui18n", icu_major_version, debian: "libicu", homebrew: "icu4c@\(icu_major_version)")
  package static let cmark = versioned("cmark-gfm", CMARK_GFM_VERSION_STRING, homebrew: "cmark-gfm")
  package static let libZip = versioned(
    "zip", OperatingSystem.current == .debian ? zip_debian_file_version : 5, homebrew: "libzip")
  package static let jpeg = SharedLibrary(
    name: "jpeg", version: String(jpeg_file_version),
    source: SystemPackage(
      debian: jpeg_file_version == 8 ? "libjpeg-turbo8" : "libjpeg62-turbo", homebrew: "jpeg-turbo"),
    variesByRelease: true)

  /// One whose Debian package has the version at the end of its name.
  private static func versioned(
    _ name: String, _ version: some CustomStringConvertible, debian: String? = nil, homebrew: String
  ) -> SharedLibrary {
    let source = SystemPackage(
      debian: (debian ?? "lib" + name) + version.description, homebrew: homebrew)
    return SharedLibrary(
      name: name, version: version.description, source: source, variesByRelease: true)
  }
}
