import Assets
import Diagnostics
import Drawing
import Geometry
import JSONSource
import Posix
import Text

/// How a Lottie file is to be read.
package struct LottieOptions {
  /// The values for slots, each with the file that it is written in and the folder for its files.
  package var slots: [(id: String, value: JSON, source: SourceFile, assets: AssetStore)] = []
  /// Whether a value for a slot that the file lacks is an error.
  package var insistsOnSlots = true
  /// The name of the part to play.
  package var marker: String?
  /// Otherwise it rests on its last frame.
  package var loops = true
  let color: (String) -> Color?

  /// - Parameter color: Reads a colour that is written as text.
  package init(color: @escaping (String) -> Color?) {
    self.color = color
  }
}

/// What is gathered while one file is read.
final class Reader {
  let options: LottieOptions
  let files: AssetStore
  let frameRate: Double
  /// The file's own, and those with the values from outside.
  private(set) var declaredSlots: [String: Element] = [:]
  var slots: [String: Element] = [:]
  /// The bytes of each value from outside, which an expression may have made from far fewer.
  var givenSizes: [String: Int] = [:]
  /// For each file that such a value is written in.
  var givenAssets: [ObjectIdentifier: AssetStore] = [:]
  /// Every slot that the file declares or refers to, in hidden layers too.
  private(set) var slotNames: [String] = []
  var warnings: Set<String> = []
  var fonts = FontBook()
  /// The name of the layer in hand.
  var layerName: String?
  private var assets: [String: Element] = [:]
  private var compositions: [String: Composition] = [:]
  /// The precomps that are being read, outermost first.
  private var open: [String] = []
  /// By their assets' ids. A name may be megabytes of data, which is looked at only once.
  private var pictures: [String: DisplayItem?] = [:]
  private var omissions: [String: (name: Element, message: String)] = [:]
  /// By their names in the file, each with what is to be said if it only stands in.
  var families: [String: (font: FontFamily?, warning: String?)] = [:]
  /// By where they are written.
  var glyphOutlines: [Int: Path] = [:]
  var budget = Budget()
  var merges: [Merge] = []

  init(options: LottieOptions, files: AssetStore, frameRate: Double) {
    (self.options, self.files, self.frameRate) = (options, files, frameRate)
  }

  func index(_ root: Element) {
    for asset in root.objects("assets") {
      if let id = asset["id"]?.string() { assets[id] = asset }
    }
    if let list = root["slots"], case .object(let members) = list.json.content {
      for member in members {
        declaredSlots[member.key] = list.child(member.value, key: member.key)["p"]
      }
    }
    var ids = Set(declaredSlots.keys)
    root.json.addSlotReferences(to: &ids)
    slotNames = root.afford(ids.reduce(0) { $0 + Cost.name + 8 * $1.cost }) ? ids.sorted() : []
    (slots, fonts) = (declaredSlots, FontBook(root))
  }

  /// Lets go of the elements, which refer back to this.
  func close() {
    for merge in merges { merge.work = nil }
    (declaredSlots, slots, assets, omissions, fonts) = ([:], [:], [:], [:], FontBook())
  }

  func inLayer(_ message: String) -> String {
    layerName.map { "in the layer \($0), \(message)" } ?? message
  }

  private func asset(named reference: Element) -> (id: String, asset: Element)? {
    guard let id = reference.string() else { return nil }
    return assets[id].map { (id, $0) } ?? reference.fail("no asset has the id \(id.quoted)")
  }

  func composition(named reference: Element) -> Composition? {
    guard let (id, asset) = asset(named: reference) else { return nil }
    if let known = compositions[id] { return known }
    guard !open.contains(id) else {
      return reference.fail("the precomp \(id.quoted) contains itself")
    }
    guard open.count < 64 else { return reference.fail("precomps are nested over 64 deep") }
    guard asset.require("layers") != nil else { return nil }
    open.append(id)
    defer { open.removeLast() }
    compositions[id] = Composition(asset)
    return compositions[id]
  }

  /// Nil if it is at fault or is not drawn.
  func picture(named reference: Element) -> DisplayItem? {
    guard let (id, own) = asset(named: reference) else { return nil }
    if pictures[id] == nil { pictures[id] = .some(readPicture(own, id: id)) }
    if let omission = omissions[id] { omission.name.warn(omission.message) }
    return pictures[id] ?? nil
  }

  private func readPicture(_ own: Element, id: String) -> DisplayItem? {
    let slot = own.slot
    guard let name = slot?.text == nil ? (slot ?? own).require("p") : slot, let text = name.string()
    else { return nil }
    guard !text.isEmpty else { return name.fail("the image has neither a file's name nor data") }
    let path =
      text.hasPrefix("data:") || text.isRemote
      ? text : ((slot ?? own)["u"]?.text ?? "").joined(to: text)
    guard !path.isRemote, !path.hasPrefix("data:image/svg"),
      path.hasPrefix("data:") || FilePath(path).fileExtension != "svg"
    else {
      omissions[id] = (
        name,
        "the image \(path.quoted) is not drawn, because \(path.isRemote ? "nothing is fetched from a network" : "it is SVG")"
      )
      return nil
    }
    do {
      let store = givenAssets[ObjectIdentifier(name.source)] ?? files
      let image = try store.image(path)
      if let warning = store.warning(aboutImage: path) {
        name.warn("in the image \(path.quoted), \(warning)")
      }
      let size = Point(own.number("w"), own.number("h"))
      let frame = Rect(size: size.x > 0 && size.y > 0 ? size : image.size)
      return DisplayItem(
        .fill(
          .box(RoundedRect(frame)),
          .image(ImagePaint(image, map: Affine(scale: image.size / frame.size)))))
    } catch {
      return name.fail("cannot use the image \(path.quoted): \(error.message)")
    }
  }
}

extension String {
  var isRemote: Bool {
    hasPrefix("//")
      || (first?.isLetter == true && prefix(32).drop(while: \.isLetter).hasPrefix("://"))
  }

  /// A file in this folder. Exporters start a folder with a slash, and still mean one beside the file.
  fileprivate func joined(to name: String) -> String {
    isEmpty
      ? name : (isRemote ? self : String(drop { $0 == "/" })) + (hasSuffix("/") ? "" : "/") + name
  }
}
