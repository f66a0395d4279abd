import Errors
import FuzzReaders
import Posix
import Testing

/// A short, seeded run of what `make fuzz` does at length. A trap ends the whole test run.
@Suite struct FuzzTests {
  private let folder = FilePath(projectRoot + "/scenes")

  @Test(arguments: FuzzTarget.allCases)
  func seedsAreAcceptedAndTheirMutantsAnswered(target: FuzzTarget) throws {
    let seeds = try target.seeds(inProject: FilePath(projectRoot))
    for seed in seeds {
      #expect(
        target.run(seed, in: folder, deadline: .never), "\(String(decoding: seed, as: UTF8.self))")
    }
    var random = SeededRandom(1)
    let donors = seeds.compactMap(JSONMutator.init)
    let verdicts = (0..<200).map { _ in
      var bytes = random.pick(seeds)
      for _ in 0..<random.integer(1...3) {
        if target.readsJSON, let mutator = JSONMutator(bytes) {
          bytes = mutator.mutated(with: random.pick(donors), using: &random)
        } else {
          let (start, other) = (random.integer(0...bytes.count), random.pick(seeds))
          bytes.replaceSubrange(
            start..<min(bytes.count, start + random.integer(0...4)),
            with: other[random.integer(0...other.count)...].prefix(random.integer(0...6)))
        }
      }
      return target.run(bytes, in: folder)
    }
    #expect(Set(verdicts) == [true, false], "the mutants must reach both outcomes")
  }
}
