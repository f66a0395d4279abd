# With this file, a clone of the project is a Homebrew tap. docs/installing.md has the commands.
class Animrender < Formula
  desc "Render Core Animation scenes and Lottie files to GIF, WebP and video"
  license "MIT"
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  depends_on "pkgconf" => :build
  depends_on xcode: ["26.0", :build]
  depends_on "cmark-gfm"
  depends_on "expat"
  depends_on "ffmpeg"
  depends_on "fontconfig"
  depends_on "freetype"
  depends_on "fribidi"
  depends_on "giflib"
  depends_on "harfbuzz"
  depends_on "icu4c"
  depends_on "jpeg-turbo"
  depends_on "libmd"
  depends_on "libpng"
  depends_on "libzip"
  depends_on "little-cms2"
  depends_on :macos
  depends_on "webp"

  # The fonts are casks, which a formula cannot depend on. So it takes them from their makers' releases.
  resource "inter" do
    url "https://github.com/rsms/inter/releases/download/v4.0/Inter-4.0.zip"
    sha256 "ff970a5d4561a04f102a7cb781adbd6ac4e9b6c460914c7a101f15acb7f7d1a4"
  end

  resource "jetbrains-mono" do
    url "https://github.com/JetBrains/JetBrainsMono/releases/download/v2.304/JetBrainsMono-2.304.zip"
    sha256 "6f6376c6ed2960ea8a963cd7387ec9d76e3f629125bc33d1fdcd7eb7012f7bbf"
  end

  def install
    system "swift", "build", "--disable-sandbox", "--configuration", "release", "--product", "animrender"
    resources.each { |font| font.stage buildpath/"fonts"/font.name }
    ENV["INTER"] = buildpath/"fonts/inter"
    ENV["JETBRAINS_MONO"] = buildpath/"fonts/jetbrains-mono"
    system "Packaging/install", prefix
    doc.install "README.md", "CHANGELOG.md", "docs", "scenes"
  end

  test do
    (testpath/"hello.json").write '{"size": [80, 40], "layers": [{"type": "text", "string": "Hello"}]}'
    system bin/"animrender", "hello.json", "--strict", "-o", "hello.gif", "-o", "hello.mp4"
    assert_equal "GIF89a", (testpath/"hello.gif").binread(6)
  end
end
