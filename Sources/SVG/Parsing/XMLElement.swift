import CLibraries
import Errors
import Libraries

/// An element of an SVG file. Those of other namespaces, such as an editor's own, are left out.
final class XMLElement {
  enum Child {
    case element(XMLElement)
    case text(String)
  }

  let name: String
  /// The byte at which it starts in the file.
  let offset: Int
  unowned let parent: XMLElement?
  unowned let previousSibling: XMLElement?
  /// Without prefixes, so `xlink:href` is `href`. The properties from style sheets are put here too.
  var attributes: [String: String] = [:]
  fileprivate(set) var children: [XMLElement] = []
  /// Its children and the text between them, in the elements where text counts.
  fileprivate(set) var mixedContents: [Child] = []

  fileprivate init(name: String, offset: Int, parent: XMLElement?) {
    self.name = name
    self.offset = offset
    self.parent = parent
    previousSibling = parent?.children.last
  }

  subscript(attribute: String) -> String? { attributes[attribute] }

  /// Itself, and then all inside it, in the order of the file.
  var subtree: [XMLElement] {
    var visited = [XMLElement]()
    var pending = [self]
    while let element = pending.popLast() {
      visited.append(element)
      pending += element.children.reversed()
    }
    return visited
  }

  var text: String {
    mixedContents.reduce(into: "") { if case .text(let text) = $1 { $0 += text } }
  }

  fileprivate var holdsText: Bool {
    ["text", "tspan", "textPath", "a", "style", "title"].contains(name)
  }
}

/// Builds the elements of a file through Expat, which reads nothing but the bytes that it is given, and which
/// refuses entities that multiply without measure.
final class XMLTreeBuilder {
  private static let library = SharedLibrary.expat.load(for: "SVG", with: expat_bind)
  private static var svgNamespace: String { "http://www.w3.org/2000/svg" }
  /// The namespaces of `xlink:href` and of `xml:space`.
  private static var attributeNamespaces: [Substring] {
    ["http://www.w3.org/1999/xlink", "http://www.w3.org/XML/1998/namespace"]
  }

  private let expat: Expat
  private let parser: XML_Parser?
  private var root: XMLElement?
  private var open: [XMLElement] = []
  /// How many elements of other namespaces are open.
  private var foreignDepth = 0
  private var elementCount = 0
  private var problem: SVGProblem?

  private init() throws(SVGProblem) {
    do { expat = try Self.library.get() } catch { throw SVGProblem(error, at: 0) }
    // A name comes as its namespace, a space and its own part.
    parser = expat.XML_ParserCreateNS(nil, XML_Char(UInt8(ascii: " ")))
  }

  deinit { expat.XML_ParserFree(parser) }

  static func root(of bytes: [UInt8]) throws(SVGProblem) -> XMLElement {
    try XMLTreeBuilder().parse(bytes)
  }

  private func parse(_ bytes: [UInt8]) throws(SVGProblem) -> XMLElement {
    expat.XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    expat.XML_SetElementHandler(
      parser, { builder(at: $0)?.start($1, attributes: $2) },
      { data, _ in builder(at: data)?.end() })
    expat.XML_SetCharacterDataHandler(parser) {
      builder(at: $0)?.add(text: UnsafeRawBufferPointer(start: $1, count: Int($2)))
    }
    // Without a handler that refuses it, an entity from another file would be left out silently.
    expat.XML_SetExternalEntityRefHandler(parser) { _, _, _, _, _ in 0 }
    let status = bytes.withUnsafeBytes {
      expat.XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), 1)
    }
    if let problem { throw problem }
    guard status == XML_STATUS_OK else {
      let code = expat.XML_GetErrorCode(parser)
      let reason =
        switch code {
        case XML_ERROR_EXTERNAL_ENTITY_HANDLING:
          "an entity is never read from another file; write its contents here"
        case XML_ERROR_UNKNOWN_ENCODING: "this encoding is not supported; save the file as UTF-8"
        default:
          "the XML is damaged (\(expat.XML_ErrorString(code).map { String(cString: $0) } ?? ""))"
        }
      throw SVGProblem(reason, at: offset)
    }
    guard let root, root.name == "svg" else {
      throw SVGProblem("its outermost element is not the <svg> of \(Self.svgNamespace)", at: 0)
    }
    return root
  }

  private var offset: Int { Int(expat.XML_GetCurrentByteIndex(parser)) }

  private func split(_ name: UnsafePointer<CChar>) -> (namespace: Substring?, name: String) {
    let whole = String(cString: name)
    guard let space = whole.utf8.lastIndex(of: UInt8(ascii: " ")) else { return (nil, whole) }
    return (whole[..<space], String(whole[whole.utf8.index(after: space)...]))
  }

  private func start(
    _ fullName: UnsafePointer<CChar>?, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?
  ) {
    // Markup that was copied out of a web page has no namespace.
    guard foreignDepth == 0, let (namespace, name) = fullName.map(split),
      namespace == nil || namespace == Self.svgNamespace[...]
    else {
      foreignDepth += 1
      return
    }
    let element = XMLElement(name: name, offset: offset, parent: open.last)
    var pair = attributes
    while let key = pair?[0], let value = pair?[1] {
      let (namespace, name) = split(key)
      let isWanted = namespace.map { Self.attributeNamespaces.contains($0) && element[name] == nil }
      if isWanted != false { element.attributes[name] = String(cString: value) }
      pair = pair?.advanced(by: 2)
    }
    if let parent = open.last {
      parent.children.append(element)
      if parent.holdsText { parent.mixedContents.append(.element(element)) }
    }
    root = root ?? element
    open.append(element)
    elementCount += 1
    if open.count > Limits.nesting { stop("elements are nested over \(Limits.nesting) deep here") }
    if elementCount > Limits.drawnLayers {
      stop("the file passes the limit of \(Limits.drawnLayers) elements here")
    }
  }

  private func end() {
    if foreignDepth > 0 { foreignDepth -= 1 } else { open.removeLast() }
  }

  private func add(text bytes: UnsafeRawBufferPointer) {
    guard foreignDepth == 0, let element = open.last, element.holdsText else { return }
    element.mixedContents.append(.text(String(decoding: bytes, as: UTF8.self)))
  }

  private func stop(_ message: String) {
    problem = SVGProblem(message, at: offset)
    _ = expat.XML_StopParser(parser, 0)
  }
}

private func builder(at pointer: UnsafeMutableRawPointer?) -> XMLTreeBuilder? {
  pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
}
