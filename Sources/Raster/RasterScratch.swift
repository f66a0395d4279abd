import Errors
import PixelKernels

/// The memory that one thread draws with, on canvases of any size.
final class RasterScratch {
  let kernels: Kernels
  let painter: BandPainter
  let budget: PictureBudget
  var builder = EdgeBuilder()
  var pictures = PictureCache()
  var deadline = Deadline.never {
    didSet {
      painter.deadline = deadline
      builder.deadline = deadline
    }
  }

  init(kernels: Kernels, pictureBytes: Int) {
    self.kernels = kernels
    painter = BandPainter(kernels: kernels)
    budget = PictureBudget(bytes: pictureBytes)
  }
}
