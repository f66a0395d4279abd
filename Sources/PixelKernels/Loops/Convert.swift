#if SECOND_BUILD
  import PixelKernels
#endif

@inline(never)
func unpremultiply(_ source: Kernels.SourcePixels, to target: Kernels.TargetPixels, count: Int) {
  var x = 0
  while x < count {
    let pixels = load(source + x)
    let isPlain = equalLanes(pixels &>> 24, Block(repeating: 255)) | equalLanes(pixels, .zero)
    if isPlain == allLanes, x &+ 8 <= count {
      store(pixels, to: target + x)
    } else {
      for index in x..<min(x &+ 8, count) { target[index] = unpremultiply(source[index]) }
    }
    x &+= 8
  }
}

@inline(__always)
private func unpremultiply(_ pixel: UInt32) -> UInt32 {
  let alpha = pixel >> 24
  if alpha == 0 || alpha == 255 { return pixel }
  func channel(_ shift: UInt32) -> UInt32 {
    min(((pixel &>> shift & 255) &* 255 &+ alpha >> 1) / alpha, 255) &<< shift
  }
  return channel(0) | channel(8) | channel(16) | alpha << 24
}

/// The weights are BT.709's, scaled to 219 luma or 224 chroma levels, in 16 fractional bits.
@inline(never)
func convertToYUV(_ job: YUVJob) {
  @inline(__always)
  func convertLuma(_ row: Kernels.SourcePixels, to luma: YUVJob.Plane) {
    for x in 0..<job.width {
      let sum =
        (row[x] & 255) &* 11_966 &+ (row[x] >> 8 & 255) &* 40_254 &+ (row[x] >> 16 & 255) &* 4_064
      // Black is 16, and another half rounds the result.
      luma[x] = UInt8(truncatingIfNeeded: (sum &+ 33 << 15) >> 16)
    }
  }
  convertLuma(job.rows.0, to: job.luma.0)
  convertLuma(job.rows.1, to: job.luma.1)

  let (upper, lower) = job.rows
  let blues = job.blue
  let reds = job.red
  for x in 0..<job.width >> 1 {
    let a = upper[x << 1]
    let b = upper[x << 1 | 1]
    let c = lower[x << 1]
    let d = lower[x << 1 | 1]
    let mask: UInt32 = 0x00FF_00FF
    let redAndBlue = a & mask &+ b & mask &+ c & mask &+ d & mask
    let green = (a & 0xFF00 &+ b & 0xFF00 &+ c & 0xFF00 &+ d & 0xFF00) >> 8
    let red = redAndBlue & 0xFFFF
    let blue = redAndBlue >> 16
    // 128.5, with two more fractional bits because four pixels are summed.
    let offset: UInt32 = 257 << 17
    blues[x] = UInt8(
      truncatingIfNeeded: (offset &+ blue &* 28_784 &- red &* 6_596 &- green &* 22_188) >> 18)
    reds[x] = UInt8(
      truncatingIfNeeded: (offset &+ red &* 28_784 &- green &* 26_145 &- blue &* 2_639) >> 18)
  }
}
