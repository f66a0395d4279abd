import PixelKernels

/// The memory that one thread draws with, on canvases of any size.
final class Workbench {
  let kernels: Kernels
  let painter: BandPainter
  let budget: PictureBudget
  var builder = EdgeBuilder()
  var pictures = PictureIndex()

  init(kernels: Kernels, pictureBytes: Int) {
    (self.kernels, painter) = (kernels, BandPainter(kernels: kernels))
    budget = PictureBudget(bytes: pictureBytes)
  }
}
