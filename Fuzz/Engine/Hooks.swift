import Errors
import FuzzReaders
import Posix

// What libFuzzer calls. It runs in the project's folder, on the reader that FUZZ_TARGET names.

private let target: FuzzTarget = {
  if let target = environmentVariable("FUZZ_TARGET").flatMap(FuzzTarget.init) { return target }
  fatalError("set FUZZ_TARGET to one of \(FuzzTarget.allCases.map(\.rawValue))")
}()

private let seeds = Result { () throws(Failure) in try target.seeds(inProject: FilePath(".")) }
private let donors = ((try? seeds.get()) ?? []).compactMap(JSONMutator.init)

@_silgen_name("LLVMFuzzerMutate")
private func mutateBytes(_ bytes: UnsafeMutablePointer<UInt8>, _ count: Int, _ room: Int) -> Int

/// Adds the seeds to the folder that FUZZ_CORPUS names.
@_cdecl("LLVMFuzzerInitialize")
public func initialize(_: UnsafeRawPointer, _: UnsafeRawPointer) -> Int32 {
  guard let corpus = environmentVariable("FUZZ_CORPUS").map(FilePath.init) else { return 0 }
  do {
    for (index, seed) in try seeds.get().enumerated() {
      let path = corpus.appending("seed-\(index)")
      path.removeQuietly()
      try File.creating(path.text, name: path.text).write(seed)
    }
  } catch {
    fatalError("cannot copy the seeds: \(error.message)")
  }
  return 0
}

@_cdecl("LLVMFuzzerTestOneInput")
public func test(_ bytes: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  _ = target.run(Array(UnsafeBufferPointer(start: bytes, count: count)), in: FilePath("scenes"))
  return 0
}

@_cdecl("LLVMFuzzerCustomMutator")
public func mutate(_ bytes: UnsafeMutablePointer<UInt8>, _ count: Int, _ room: Int, _ seed: UInt32)
  -> Int
{
  var random = SeededRandom(Int(seed))
  guard target.readsJSON, seed % 8 != 0, let donor = donors.randomElement(using: &random),
    let new = JSONMutator(Array(UnsafeBufferPointer(start: bytes, count: count)))?
      .mutated(with: donor, using: &random), new.count <= room
  else { return mutateBytes(bytes, count, room) }
  bytes.update(from: new, count: new.count)
  return new.count
}
