import Diagnostics
import Drawing
import Errors
import Images
import Media
import Posix
import Text

/// Finds the images, fonts, recordings and sounds that one file names, and reads each of them once.
///
/// A scene is read on one thread. After that, its stores may be used only through `shared.live`.
package final class AssetStore: @unchecked Sendable {
  package let folder: FilePath
  package let access: ReadAccess
  /// One for all the stores of a scene.
  package let shared: SharedAssets
  let archive: [String: [UInt8]]?
  /// Whether a GIF's first frame may stand for it, as in the players of Lottie files. A scene has a layer that plays it.
  private(set) var takesGIFsAsImages = false
  /// The names that have been used as those of files.
  package private(set) var requestedNames: Set<String> = []
  /// The first path in the archive for each file's own name.
  private lazy var archivePaths = Dictionary(
    (archive ?? [:]).keys.map { (FilePath($0).name, $0) }, uniquingKeysWith: min)
  private var images: [String: Result<LoadedImage, Failure>] = [:]
  private var fonts: [String: Result<FontFamily, Failure>] = [:]
  private var recordings: [String: Result<Recording, Failure>] = [:]
  private var sounds: [String: Result<SoundFile, Failure>] = [:]

  /// The first store of a scene.
  /// - Parameters:
  ///   - folder: The folder that relative names are taken from.
  ///   - access: By default, the project around `folder`.
  package convenience init(
    folder: FilePath, access: ReadAccess? = nil, inputs: InputLog, cache: ImageCache = ImageCache(),
    deadline: Deadline = .never
  ) {
    self.init(
      folder: folder, access: access ?? ReadAccess(sceneFolder: folder), archive: nil,
      shared: SharedAssets(inputs: inputs, cache: cache, deadline: deadline))
  }

  private init(
    folder: FilePath, access: ReadAccess, archive: [String: [UInt8]]?, shared: SharedAssets
  ) {
    self.folder = folder
    self.access = access
    self.archive = archive
    self.shared = shared
  }

  /// For another file of the same scene.
  /// - Parameters:
  ///   - access: By default, this one's.
  ///   - archive: Files by their paths, which take the place of those on disk.
  package func store(
    in folder: FilePath, access: ReadAccess? = nil, archive: [String: [UInt8]]? = nil
  ) -> AssetStore {
    AssetStore(folder: folder, access: access ?? self.access, archive: archive, shared: shared)
  }

  /// The same, for a file that has turned out to be Lottie.
  package var forLottie: AssetStore {
    let files = store(
      in: folder, access: access.narrowed(to: folder, ofKind: "Lottie"), archive: archive)
    files.takesGIFsAsImages = true
    return files
  }

  package var inputs: InputLog { shared.inputs }
  package var deadline: Deadline { shared.deadline }

  package static func isFontFile(_ path: FilePath) -> Bool {
    ["ttf", "otf", "ttc", "otc", "woff", "woff2"].contains(path.fileExtension)
  }

  /// Takes a file's name or a data URI. Of a bitmap, only the header is looked at so far.
  package func image(_ name: String) throws(Failure) -> LoadedImage {
    try remembered(name, in: \.images) { () throws(Failure) in try readImage(name) }
  }

  package func recording(_ name: String) throws(Failure) -> Recording {
    try remembered(name, in: \.recordings) { () throws(Failure) in
      try recording(at: file(named: name), name: name)
    }
  }

  /// For a file that the caller has named, and that may therefore be anywhere.
  package func recording(at path: FilePath, name: String) throws(Failure) -> Recording {
    inputs.note(path)
    inputs.noteMedia()
    guard RecordingFormat(ofFile: path) != nil else {
      throw Failure("it is not an MP4, MOV, WebM, GIF, APNG or animated WebP file")
    }
    return try Recording(path, name: name, deadline: deadline)
  }

  package func sound(_ name: String) throws(Failure) -> SoundFile {
    try remembered(name, in: \.sounds) { () throws(Failure) in
      inputs.noteMedia()
      return try SoundFile(file(named: name), name: name, deadline: deadline)
    }
  }

  /// Takes `system`, `monospace`, an installed font's name or a file's.
  package func font(_ name: String) throws(Failure) -> FontFamily {
    try remembered(name, in: \.fonts) { () throws(Failure) in
      guard name.utf8.contains(UInt8(ascii: "/")) || Self.isFontFile(FilePath(name)) else {
        return try FontFamily(installed: name, inputs: inputs)
      }
      return archive != nil || name.hasPrefix("data:")
        ? try FontFamily(
          file: String(name.prefix(40)), bytes: contents(of: name), name: name, inputs: inputs)
        : try FontFamily(file: fontFile(named: name).text, name: name, inputs: inputs)
    }
  }

  /// An installed font may be named by its file, wherever that is.
  private func fontFile(named name: String) throws(Failure) -> FilePath {
    do {
      return try file(named: name)
    } catch {
      let path = folder.finding(name).resolved
      inputs.noteFontSearch()
      guard (try? InstalledFonts().files)?.contains(where: { $0.resolved == path }) == true else {
        throw error
      }
      return path
    }
  }

  func contents(of name: String) throws(Failure) -> [UInt8] {
    guard name.utf8.starts(with: "data:".utf8) else {
      if let archive {
        guard
          let bytes = archive[name] ?? archivePaths[FilePath(name).name].flatMap({ archive[$0] })
        else {
          throw Failure("it is not in the archive", reason: .missingFile)
        }
        return bytes
      }
      return try file(named: name).contents()
    }
    guard let bytes = DataURI.contents(of: name) else {
      throw Failure("a data URI must hold valid base64, after \";base64,\"")
    }
    return bytes
  }

  /// Where a file of this name would be.
  package func path(named name: String) -> FilePath {
    name.hasPrefix("/") ? FilePath(name) : folder.appending(name)
  }

  package func file(named name: String) throws(Failure) -> FilePath {
    let scheme = name.prefix { $0.isLetter }
    guard scheme.isEmpty || !name.dropFirst(scheme.count).hasPrefix("://") else {
      throw Failure("nothing is fetched from a network; save the file beside the scene")
    }
    let path = path(named: name)
    try access.check(path)
    try inputs.request(path)
    requestedNames.insert(name)
    switch name.utf8.contains(0) ? nil : path.kind {
    case .regular: return path
    case nil: throw Failure("there is no file \(path.text)", reason: .missingFile)
    default: throw Failure("\(path.text) is not a regular file")
    }
  }

  /// Makes one attempt to read a file, whose result then stands.
  private func remembered<Asset>(
    _ name: String,
    in table: ReferenceWritableKeyPath<AssetStore, [String: Result<Asset, Failure>]>,
    read: () throws(Failure) -> Asset
  ) throws(Failure) -> Asset {
    if let known = self[keyPath: table][name] { return try known.get() }
    let result = Result { () throws(Failure) in
      try deadline.check()
      return try read()
    }
    if case .failure(let error) = result, error.reason == .missingLibrary {
      inputs.noteMissingLibrary()
    }
    self[keyPath: table][name] = result
    return try result.get()
  }
}
