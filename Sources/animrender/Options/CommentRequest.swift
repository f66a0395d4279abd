import AnimRenderKit
import Authoring
import Batches
import Diagnostics
import Errors
import Posix

extension Option {
  static let replacePictures = Option(
    name: "force", help: "replace pictures that docs did not make", affectsOutput: false)

  /// The options that a call of `docs` can give to all its comments.
  static var commentDefaults: [Option] {
    [.format, .variants] + encoding + [
      .fps, .duration, .scale, .width, .height, .background, .appearance, .plays, .strict,
    ]
  }
}

/// What a comment on a page asks for. Its words are a call of `render`, from the page's folder.
struct CommentRequest {
  let comment: RenderComment
  let image: PageImage
  let jobs: [BatchJob]
  /// Comments that ask for the same files have the same identity.
  let identity: [String]

  /// - Parameter titles: Those of the scenes that have been read, which many comments may name.
  init(_ comment: RenderComment, on page: Page, call: Arguments, titles: inout [String: String?])
    throws(UsageError)
  {
    let words = try UsageError.wrapping(nil, comment.words.get)
    let own = try Arguments(
      words[...],
      options: [.output, .set, .params, .marker, .animation, .theme] + Option.commentDefaults)
    let arguments = own.fallingBack(
      on: call, for: Option.commentDefaults,
      alternatives: [[.scale, .width, .height], [.time, .frames], [.output, .format]])
    let root = try call.root()
    // A page may come from anyone's pull request, so like a scene it reads only inside its project.
    let access = ReadAccess(root: root, sceneFolder: page.path.parent)
    let inputs = own.positionals + own.all(.params)
    for name in inputs + own.all(.output) {
      try UsageError.wrapping(name) { () throws(Failure) in
        let path = page.path.parent.finding(name)
        if inputs.contains(name) { try access.check(path) } else { try root?.confine(path) }
        guard path.kind != .other else { throw Failure("it is not a regular file") }
      }
    }
    let source = try Self.source(named: own.positionals, at: comment, on: page)
    let output = try Self.output(for: source, on: page, arguments: arguments)

    var options = try arguments.jobOptions()
    options.overrides.folder = page.path.parent
    options.overrides.root = root
    options.timeout = try call.timeout()
    options.overrides.paramsNameAnyFile = false
    options.settings.comment = GeneratedImageTag.text
    var plan = BatchPlan(options)
    plan.outputs = [output]
    plan.variants = try arguments.variants()
    plan.fillsPlaceholders = false
    try arguments.check([output])
    self.comment = comment
    jobs = plan.jobs(for: [source])
    let pictures = jobs.flatMap(\.outputs).map { FilePath($0.path) }
    if !call.has(.replacePictures),
      let foreign = pictures.first(where: { $0.kind == .regular && !GeneratedImageTag.isIn($0) })
    {
      throw UsageError(
        "\(foreign.text) is a picture that docs did not make; give this comment another -o, or "
          + "replace the picture with --force")
    }
    let place = source.file?.resolved.text ?? source.stem + page.path.text
    if titles[place] == nil {
      titles[place] = .some(source.document()?.title)
    }
    image = PageImage(
      file: FilePath(output.path), variants: plan.variants,
      title: titles[place, default: nil] ?? source.stem)
    if page.catalog != nil, let stray = image.strayVariants.first {
      throw UsageError(
        "DocC would take \(stray.text) for a variant of this picture; remove it, or add it to --variants"
      )
    }
    let usesFolder = own.has(.set) || own.has(.params)
    identity =
      [place, FilePath(output.path).resolved.text]
      + (usesFolder ? [page.path.parent.resolved.text] : []) + options.signature
      + plan.variants.map(\.suffix)
  }

  private static func source(named names: [String], at comment: RenderComment, on page: Page)
    throws(UsageError) -> SceneSource
  {
    guard names.count <= 1 else {
      throw UsageError("name one scene, not \(names.count); put quotes around a name with spaces")
    }
    if let name = names.first {
      let path = page.path.parent.finding(name)
      guard path.kind == .regular, name != "-" else {
        throw UsageError("there is no file \(path.text)")
      }
      return SceneSource(path: path.text)
    }
    guard let bytes = comment.embedded else {
      throw UsageError("name a scene file, or put this right after a block of JSON")
    }
    return SceneSource(
      name: page.path.text, stem: "\(page.path.stem)-\(comment.blockNumber)", bytes: bytes,
      folder: page.path.parent)
  }

  private static func output(for source: SceneSource, on page: Page, arguments: Arguments)
    throws(UsageError) -> Output
  {
    let given = try arguments.outputs()
    let formats = try arguments.formats()
    let catalog = page.catalog
    guard given.count <= 1, formats.count <= 1, given.first?.isNumbered != true,
      given.first?.isStandardOutput != true
    else {
      throw UsageError("a comment stands for one picture; give it one file or format")
    }
    let format = given.first?.format ?? formats.first ?? .gif
    let allowed: [OutputFormat] = catalog == nil ? [.gif, .png, .webp, .apng, .svg] : [.gif, .png]
    guard allowed.contains(format) else {
      throw UsageError(
        "this page cannot show \(format) as an image; use \(Spelling.list(allowed.map(\.rawValue)))"
      )
    }
    let path =
      given.first.map { page.path.parent.finding($0.path) }
      ?? (catalog?.finding("Resources") ?? page.path.parent).finding("\(source.stem).\(format)")
    // A page may come from anyone's pull request, so it may write only below these folders.
    let bounds = catalog.map { [$0] } ?? [page.path.parent, FilePath(".")]
    guard OutputFormat(of: path).map(allowed.contains) == true else {
      throw UsageError("\(path.name.quoted) must end in .\(format)")
    }
    guard bounds.contains(where: { path.resolved.below($0.resolved) != nil }) else {
      throw UsageError(
        "\(path.text.quoted) is outside \(catalog == nil ? "both the page's folder and the current one" : "the catalog")"
      )
    }
    guard OutputFormat(of: path.resolved).map(allowed.contains) == true else {
      throw UsageError("\(path.text.quoted) is a link to something other than a picture")
    }
    return Output(file: path.text, format: format)
  }
}
