import Authoring
import Batches
import Diagnostics
import Errors
import Posix

extension Command {
  static var gallery: Command {
    Command(
      name: "gallery", synopsis: "SCENE|FOLDER... --out-dir FOLDER [OPTIONS]",
      summary: "make a static page of previews beside their sources",
      options: [.outDir, .format] + Option.encoding + [.codec, .variants, .force, .report, .jobs]
        + Option.shared,
      examples: ["gallery scenes/ --out-dir site"], run: runGallery)
  }
}

private func runGallery(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let (plan, foreman) = try (arguments.plan(), Foreman(arguments))
  guard let folder = plan.folder else {
    throw UsageError("say where the site goes, with --out-dir")
  }
  let index = folder.finding("index.html")
  let outcomes = try foreman.run(plan.orders(for: arguments.sources()), alsoWriting: [index.text])
  do throws(Failure) {
    let page = Array(Gallery.page(of: outcomes, in: folder).utf8)
    let old = index.kind == .regular ? try index.contents() : nil
    guard old.map(Gallery.recognizes) ?? true || arguments.has(.force) else {
      throw Failure("this is another page; choose another folder, or replace it with --force")
    }
    if old != page { try foreman.staging.save(page, to: index) }
  } catch {
    return foreman.finish(outcomes, problems: [Diagnostic(error, in: index.text)])
  }
  if !arguments.has(.quiet) { Console.message(index.text.printable) }
  return foreman.finish(outcomes)
}
