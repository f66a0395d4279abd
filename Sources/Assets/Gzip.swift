import CZlib
import Errors

/// Unpacks gzip files, through zlib.
package enum Gzip {
  package static func recognizes(_ bytes: some Sequence<UInt8>) -> Bool {
    bytes.starts(with: [0x1F, 0x8B])
  }

  package static func unpack(_ packed: [UInt8]) throws(Failure) -> [UInt8] {
    // zlib keeps the stream's address, so it must not move.
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    let expectsGzipHeader: Int32 = 16
    guard inflate_start(stream, MAX_WBITS + expectsGzipHeader) == Z_OK else {
      throw Failure("zlib could not start")
    }
    defer { inflateEnd(stream) }

    var output: [UInt8] = []
    var status = Z_OK
    let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 16)
    defer { chunk.deallocate() }
    packed.withUnsafeBufferPointer { input in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
      stream.pointee.avail_in = uInt(input.count)
      while status == Z_OK, output.count <= Limits.fileBytes {
        stream.pointee.next_out = chunk.baseAddress
        stream.pointee.avail_out = uInt(chunk.count)
        status = inflate(stream, Z_NO_FLUSH)
        output += UnsafeBufferPointer(rebasing: chunk.dropLast(Int(stream.pointee.avail_out)))
        // A gzip file may be several joined together, and zlib stops after each.
        if status == Z_STREAM_END, recognizes(input.suffix(Int(stream.pointee.avail_in))) {
          status = inflateReset(stream)
        }
      }
    }
    try Limits.checkUnpackedSize(output.count)
    guard status == Z_STREAM_END else {
      let reason = stream.pointee.msg.map { String(cString: $0) } ?? "it is cut short"
      let offset = packed.count - Int(stream.pointee.avail_in)
      throw Failure("the packed data is damaged after byte \(offset): \(reason)")
    }
    return output
  }
}

extension Limits {
  package static func checkUnpackedSize(_ size: Int) throws(Failure) {
    guard size > fileBytes else { return }
    throw Failure("it would unpack to over the limit of \(fileBytes >> 20) MiB")
  }
}
