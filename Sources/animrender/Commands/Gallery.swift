import Authoring
import Batches
import Diagnostics
import Errors

extension Command {
  static var gallery: Command {
    Command(
      name: "gallery", synopsis: "SCENE|FOLDER... --out-dir FOLDER [OPTIONS]",
      summary: "make a static page of previews beside their sources",
      options: [.outDir, .format] + Option.encoding + [
        .codec, .data, .variants, .force, .report, .jobs,
      ]
        + Option.shared,
      examples: [
        "gallery scenes/ --out-dir site",
        "gallery toast.json --data languages.csv --out-dir review",
      ], run: runGallery)
  }
}

private func runGallery(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let plan = try arguments.plan()
  let runner = try BatchRunner(arguments)
  guard let folder = plan.folder else {
    throw UsageError("say where the site goes, with --out-dir")
  }
  let index = folder.finding("index.html")
  let (jobs, problems) = try runner.jobs(of: plan)
  guard !problems.hasErrors else { return runner.finish([], problems: problems) }
  let results = try runner.run(jobs, alsoWriting: [index.text])
  do throws(Failure) {
    let page = Array(Gallery.page(of: results, in: folder).utf8)
    let old = index.kind == .regular ? try index.contents() : nil
    guard old.map(Gallery.recognizes) ?? true || arguments.has(.force) else {
      throw Failure("this is another page; choose another folder, or replace it with --force")
    }
    if old != page { try runner.writer.save(page, to: index) }
  } catch {
    return runner.finish(results, problems: problems + [Diagnostic(error, in: index.text)])
  }
  if !arguments.has(.quiet) { Console.message(index.text.printable) }
  return runner.finish(results, problems: problems)
}
