/// The preview's page. It is the same for every scene; the script fills it in.
enum PreviewPage {
  static let html = """
    <!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>animrender</title>
    <style>
    \(WebStyle.base)
    body { height: 100vh; display: grid; gap: 12px; padding: 12px;
      grid-template: "stage side" minmax(0, 1fr) "controls side" auto "timeline side" auto / minmax(0, 1fr) 280px }
    aside, #controls, #timeline { padding: 12px; border-radius: 10px; background: var(--panel); overflow: auto }
    main { grid-area: stage; position: relative; display: flex; align-items: center; justify-content: center }
    canvas { max-width: 100%; max-height: 100%; outline: 1px solid var(--rule);
      background: repeating-conic-gradient(#8883 0 25%, #0000 0 50%) 0 0 / 16px 16px }
    #problems { position: absolute; inset: auto 0 0; max-height: 45% }
    #problems:empty, #timeline:empty { display: none }
    #controls { grid-area: controls; display: flex; flex-wrap: wrap; gap: 8px; align-items: center }
    #play { width: 5em } #scrub { flex: 1; accent-color: var(--accent) }
    #clock { min-width: 12em; text-align: right; font-variant-numeric: tabular-nums }
    button, select, input { font: inherit }
    aside { grid-area: side } h1 { margin: 0; font-size: 15px; overflow-wrap: anywhere }
    h2 { margin: 16px 0 4px; font-size: 12px; text-transform: uppercase } h2, small, #facts { color: var(--faint) }
    #params label { display: grid; grid-template-columns: 40% 60%; margin: 4px 0; overflow-wrap: anywhere }
    #params [type=checkbox] { justify-self: start }
    ul { margin: 0; padding: 0; list-style: none } ul ul { padding-left: 14px } small { margin-left: 6px }
    #timeline { grid-area: timeline; max-height: 26vh; display: grid; grid-template-columns: fit-content(40%) 1fr;
      gap: 2px 12px; align-items: center; font-size: 12px }
    #timeline span { height: 18px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
    .track { position: relative; height: 18px; overflow: hidden; cursor: pointer; background: #8882 }
    .track i { position: absolute; inset: 4px auto; min-width: 3px; border-radius: 3px; background: var(--accent) }
    .track::after { content: ""; position: absolute; inset: 0 auto 0 var(--now); width: 1px; background: #ff3b30 }
    </style>
    <main><canvas id="canvas" width="0" height="0"></canvas><pre id="problems" class="problems" role="alert"></pre></main>
    <div id="controls">
      <button id="play" title="Space">Pause</button>
      <button id="back" title="Left arrow" aria-label="Previous frame">&lsaquo;</button>
      <button id="forward" title="Right arrow" aria-label="Next frame">&rsaquo;</button>
      <input id="scrub" type="range" min="0" value="0" aria-label="Frame">
      <output id="clock"></output>
      <select id="speed" aria-label="Speed">
        <option value="0.1">0.1&times;<option value="0.25">0.25&times;<option value="0.5">0.5&times;
        <option value="1" selected>1&times;<option value="2">2&times;
      </select>
      <select id="appearance" aria-label="Appearance"><option>light<option>dark</select>
    </div>
    <div id="timeline"></div>
    <aside>
      <h1 id="name"></h1><div id="facts"></div>
      <h2>Params</h2><div id="params"></div><button id="reset">Reset</button>
      <h2>Layers</h2><ul id="layers"></ul>
    </aside>
    <script type="module" src="page.js"></script>
    </html>
    """
}
