import AnimRenderKit
import Authoring
import Batches
import Diagnostics
import Errors
import Posix

extension Command {
  static var docs: Command {
    Command(
      name: "docs", synopsis: "PAGE|FOLDER... [OPTIONS]",
      summary: "render the scenes that Markdown and DocC pages name or embed",
      options: Option.running + Option.commentDefaults + [
        .replacePictures, .root, .timeout, .json, .quiet,
      ],
      examples: [
        "docs README.md docs/", "docs Sources/Kit/Kit.docc --variants light,dark,2x",
        "docs . --check",
      ],
      run: runDocs)
  }
}

private func runDocs(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  guard !arguments.positionals.isEmpty else {
    throw UsageError("name the pages, or folders of them")
  }
  _ = try arguments.plan()
  let runner = try BatchRunner(arguments, mode: .update)
  var problems: [Diagnostic] = []
  var jobs: [BatchJob] = []
  var identityByPath: [String: [String]] = [:]
  var titles: [String: String?] = [:]
  let pages = try arguments.pages(adding: &problems).map {
    page -> (page: Page, requests: [CommentRequest]) in
    var requests: [CommentRequest] = []
    for comment in page.comments {
      do throws(UsageError) {
        let request = try CommentRequest(comment, on: page, call: arguments, titles: &titles)
        let outputPaths = request.jobs.flatMap(\.outputPaths)
        // Comments that ask for the same picture share it.
        guard outputPaths.allSatisfy({ identityByPath[$0] ?? request.identity == request.identity })
        else {
          throw UsageError(
            "an earlier comment makes another picture of this name; give this one an -o")
        }
        if identityByPath[outputPaths[0]] == nil { jobs += request.jobs }
        for path in outputPaths { identityByPath[path] = request.identity }
        requests.append(request)
      } catch {
        problems.append(page.problem(at: comment, error.message))
      }
    }
    return (page: page, requests: requests)
  }

  let results = try runner.run(jobs)
  let failed = Set(results.filter { $0.statuses.contains(.failed) }.flatMap(\.job.outputPaths))

  for (page, requests) in pages {
    let pictures = requests.filter { failed.isDisjoint(with: $0.jobs.flatMap(\.outputPaths)) }.map {
      ($0.comment, $0.image)
    }
    guard case let revised = page.showing(pictures), revised != page.bytes else { continue }
    if arguments.has(.check) {
      problems += pictures.filter { !page.shows($1, after: $0) }.map {
        page.problem(
          at: $0.0,
          "the image after this is missing or out of date; run the same command without --check and --diff"
        )
      }
      continue
    }
    do throws(Failure) {
      guard try page.path.contents() == page.bytes else {
        throw Failure("it was saved in the meantime; run this again")
      }
      try runner.writer.save(revised, to: page.path)
      if !arguments.has(.quiet) { Console.message("\(page.path.text.printable): updated") }
    } catch {
      problems.append(Diagnostic(error, in: page.path.text))
    }
  }
  return runner.finish(results, problems: problems)
}

extension BatchJob {
  fileprivate var outputPaths: [String] { outputs.map { FilePath($0.path).resolved.text } }
}

extension Arguments {
  /// Each page once, even if several arguments or links lead to it.
  fileprivate func pages(adding problems: inout [Diagnostic]) throws(UsageError) -> [Page] {
    let root = try root()
    var pages: [Page] = []
    var seen: Set<String> = []
    for given in positionals {
      do throws(Failure) {
        let paths = try Page.paths(at: FilePath(given))
        guard !paths.isEmpty else { throw Failure("this folder holds no Markdown pages") }
        for path in paths where seen.insert(path.resolved.text).inserted {
          do {
            try root?.refuseEscape(path)
            pages.append(try Page(path, bytes: path.contents()))
          } catch {
            problems.append(Diagnostic(error, in: path.text))
          }
        }
      } catch {
        problems.append(Diagnostic(error, in: given))
      }
    }
    return pages
  }
}
