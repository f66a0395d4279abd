/// What the gallery and the preview look like.
enum WebStyle {
  static let base = """
    :root { color-scheme: light dark; --panel: light-dark(#fff, #1c1c1e); --rule: light-dark(#d8d8dd, #3a3a3c);
      --faint: light-dark(#66666b, #a0a0a8); --accent: light-dark(#0066d6, #4da3ff) }
    * { box-sizing: border-box }
    body { margin: 0; font: 14px/1.45 Inter, system-ui, sans-serif; background: light-dark(#f2f2f7, #000) }
    a { color: var(--accent) }
    pre { margin: 0; font: 12px/1.5 "JetBrains Mono", ui-monospace, monospace; font-variant-ligatures: none;
      white-space: pre-wrap; overflow-wrap: anywhere }
    code { font: inherit }
    .problems { padding: 12px; overflow: auto; border-radius: 8px; background: light-dark(#ffecea, #3b1512) }
    """
}
