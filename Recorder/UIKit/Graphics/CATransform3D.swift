// swift-format-ignore-file: AlwaysUseLowerCamelCase

/// A matrix that acts on row vectors.
public struct CATransform3D {
  public var m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44: CGFloat

  public init(
    m11: CGFloat, m12: CGFloat, m13: CGFloat, m14: CGFloat, m21: CGFloat, m22: CGFloat,
    m23: CGFloat, m24: CGFloat, m31: CGFloat, m32: CGFloat, m33: CGFloat, m34: CGFloat,
    m41: CGFloat, m42: CGFloat, m43: CGFloat, m44: CGFloat
  ) {
    self.init([m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44])
  }

  public init() { self.init(Array(repeating: 0, count: 16)) }

  /// Row by row.
  init(_ entries: [CGFloat]) {
    m11 = entries[0]
    m12 = entries[1]
    m13 = entries[2]
    m14 = entries[3]
    m21 = entries[4]
    m22 = entries[5]
    m23 = entries[6]
    m24 = entries[7]
    m31 = entries[8]
    m32 = entries[9]
    m33 = entries[10]
    m34 = entries[11]
    m41 = entries[12]
    m42 = entries[13]
    m43 = entries[14]
    m44 = entries[15]
  }

  var entries: [CGFloat] {
    [m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44]
  }

  /// By Gauss–Jordan elimination. Nil if the matrix is singular.
  var inverse: CATransform3D? {
    let own = entries
    let unit = CATransform3DIdentity.entries
    var rows = stride(from: 0, to: 16, by: 4).map { Array(own[$0..<$0 + 4] + unit[$0..<$0 + 4]) }
    for column in 0..<4 {
      let largest = (column..<4).max { abs(rows[$0][column]) < abs(rows[$1][column]) }
      rows.swapAt(column, largest ?? column)
      guard case let pivot = rows[column][column], pivot != 0 else { return nil }
      rows[column] = rows[column].map { $0 / pivot }
      for row in 0..<4 where row != column {
        let factor = rows[row][column]
        rows[row] = zip(rows[row], rows[column]).map { $0 - factor * $1 }
      }
    }
    return CATransform3D(rows.flatMap { $0[4...] })
  }
}

public let CATransform3DIdentity = CATransform3DMakeScale(1, 1, 1)

public func CATransform3DMakeScale(_ x: CGFloat, _ y: CGFloat, _ z: CGFloat) -> CATransform3D {
  CATransform3D([x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1])
}

public func CATransform3DMakeTranslation(_ x: CGFloat, _ y: CGFloat, _ z: CGFloat) -> CATransform3D
{
  CATransform3D([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1])
}

/// By Rodrigues' formula. An axis of no length gives the identity.
public func CATransform3DMakeRotation(_ angle: CGFloat, _ x: CGFloat, _ y: CGFloat, _ z: CGFloat)
  -> CATransform3D
{
  let length = (x * x + y * y + z * z).squareRoot()
  guard length > 0 else { return CATransform3DIdentity }
  let axis = [x / length, y / length, z / length]
  let cross = [[0, axis[2], -axis[1]], [-axis[2], 0, axis[0]], [axis[1], -axis[0], 0]]
  var entries = CATransform3DIdentity.entries
  for row in 0..<3 {
    for column in 0..<3 {
      let along = axis[row] * axis[column]
      let across = (row == column ? 1 : 0) - along
      entries[row * 4 + column] = along + across * cos(angle) + cross[row][column] * sin(angle)
    }
  }
  return CATransform3D(entries)
}

public func CATransform3DConcat(_ first: CATransform3D, _ second: CATransform3D) -> CATransform3D {
  let left = first.entries
  let right = second.entries
  return CATransform3D(
    (0..<16).map { index in
      let rowStart = index - index % 4
      let column = index % 4
      return (0..<4).reduce(0) { $0 + left[rowStart + $1] * right[$1 * 4 + column] }
    })
}

public func CATransform3DScale(_ base: CATransform3D, _ x: CGFloat, _ y: CGFloat, _ z: CGFloat)
  -> CATransform3D
{
  CATransform3DConcat(CATransform3DMakeScale(x, y, z), base)
}

public func CATransform3DTranslate(_ base: CATransform3D, _ x: CGFloat, _ y: CGFloat, _ z: CGFloat)
  -> CATransform3D
{
  CATransform3DConcat(CATransform3DMakeTranslation(x, y, z), base)
}

public func CATransform3DRotate(
  _ base: CATransform3D, _ angle: CGFloat, _ x: CGFloat, _ y: CGFloat, _ z: CGFloat
) -> CATransform3D {
  CATransform3DConcat(CATransform3DMakeRotation(angle, x, y, z), base)
}

public func CATransform3DInvert(_ matrix: CATransform3D) -> CATransform3D {
  matrix.inverse ?? matrix
}

public func CATransform3DEqualToTransform(_ first: CATransform3D, _ second: CATransform3D) -> Bool {
  first.entries == second.entries
}

public func CATransform3DIsIdentity(_ matrix: CATransform3D) -> Bool {
  CATransform3DEqualToTransform(matrix, CATransform3DIdentity)
}

public func CATransform3DMakeAffineTransform(_ flat: CGAffineTransform) -> CATransform3D {
  CATransform3D([flat.a, flat.b, 0, 0, flat.c, flat.d, 0, 0, 0, 0, 1, 0, flat.tx, flat.ty, 0, 1])
}

public func CATransform3DGetAffineTransform(_ matrix: CATransform3D) -> CGAffineTransform {
  CGAffineTransform(matrix.m11, matrix.m12, matrix.m21, matrix.m22, matrix.m41, matrix.m42)
}

public func CATransform3DIsAffine(_ matrix: CATransform3D) -> Bool {
  CATransform3DEqualToTransform(
    matrix, CATransform3DMakeAffineTransform(CATransform3DGetAffineTransform(matrix)))
}
