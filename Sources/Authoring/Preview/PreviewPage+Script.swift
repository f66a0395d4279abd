import JSONSource
import PortableMath

extension PreviewPage {
  /// Whatever comes from the scene enters the page as text nodes, never as markup.
  static let script = #"""
    const $ = (id) => document.getElementById(id);
    const make = (tag, properties, ...children) => {
      const element = Object.assign(document.createElement(tag), properties);
      element.append(...children);
      return element;
    };
    const mostRows = 500;
    const choices = new URLSearchParams();
    let good, watching, painted;
    let position = 0;
    let isPlaying = true;
    let isFetching = false;

    // Each answer is a new snapshot. The next one comes when a file is saved.
    async function watch() {
      watching?.abort();
      const { signal } = (watching = new AbortController());
      let after = "";
      while (!signal.aborted) {
        try {
          const snapshot = await (await fetch(`scene?after=${after}&${choices}`, { signal })).json();
          after = snapshot.snapshot;
          show(snapshot);
        } catch {
          if (signal.aborted) return;
          $("problems").textContent = "animrender is not answering. Start the preview again.";
          after = "";
          await new Promise((resume) => setTimeout(resume, 1000));
        }
      }
    }

    function show(snapshot) {
      document.title = $("name").textContent = snapshot.name;
      $("problems").textContent = snapshot.problems;
      if (!snapshot.scene) return;
      const { width, height, frames, fps, layers } = (good = snapshot).scene;
      position = Math.min(position, frames - 1);
      paint();
      $("facts").textContent = `${width}\u00D7${height}, ${frames} frames at ${fps} fps`;
      $("scrub").max = frames - 1;
      document.documentElement.style.colorScheme = $("appearance").value = snapshot.appearance;
      showParams(snapshot.params);
      $("layers").replaceChildren(...branches(layers, { left: mostRows }));
      showTimeline(snapshot.scene);
    }

    function branches(layers, room) {
      return layers.flatMap((layer) => {
        if (room.left-- <= 0) return room.left === -1 ? [make("li", {}, "\u2026")] : [];
        const mask = layer.mask ? [{ ...layer.mask, type: layer.mask.type + " (mask)" }] : [];
        const inside = make("ul", {}, ...branches([...mask, ...layer.sublayers], room));
        return [make("li", {}, layer.name ?? "\u2013", make("small", {}, layer.type), inside)];
      });
    }

    // Fields are kept between snapshots, so that typing is not interrupted.
    function showParams(params) {
      const names = JSON.stringify(params.map(({ name, isFlag }) => [name, isFlag]));
      if ($("params").dataset.names !== names) {
        $("params").dataset.names = names;
        $("params").replaceChildren(...params.map(({ name, isFlag }) => {
          const field = make("input", { name, type: isFlag ? "checkbox" : "text" });
          field.oninput = () => choose("params." + name, isFlag ? field.checked : field.value);
          return make("label", {}, name, field);
        }));
      }
      $("params").querySelectorAll("input").forEach((field, index) => {
        if (choices.has("params." + field.name)) return;
        field.value = params[index].text;
        field.checked = params[index].text === "true";
      });
    }

    // A row for each key path of each layer, with a bar for each time that it moves.
    function showTimeline({ timeline, start, duration, frames }) {
      const share = (time) => Math.max(0, Math.min(1, (time - start) / duration || 0));
      const tracks = new Map();
      for (const { layer, keyPath, begin, end, cause, action } of timeline.slice(0, mostRows)) {
        const label = `${layer} \u00B7 ${keyPath ?? "group"}`;
        if (!tracks.has(label)) tracks.set(label, make("div", { className: "track" }));
        const title = [`${begin} s to ${end === null ? "the end" : end + " s"}`, cause, action];
        const bar = make("i", { title: title.filter(Boolean).join("\n") });
        bar.style.left = `${100 * share(begin ?? start)}%`;
        bar.style.width = `${100 * (share(end ?? Infinity) - share(begin ?? start))}%`;
        tracks.get(label).append(bar);
      }
      $("timeline").replaceChildren(...[...tracks].flatMap(([label, track]) => {
        track.onclick = ({ clientX }) => {
          const { left, width } = track.getBoundingClientRect();
          seek(Math.min(frames - 1, ((clientX - left) / width) * frames));
        };
        return [make("span", { title: label }, label), track];
      }));
    }

    // One frame is on its way at a time, so a slow scene drops frames and keeps its pace.
    async function paint() {
      const { snapshot, scene } = good;
      const frame = Math.floor(position);
      if (isFetching || painted === `${snapshot} ${frame}`) return;
      isFetching = true;
      painted = `${snapshot} ${frame}`;
      const offset = Math.min(frame / scene.fps, scene.duration);
      const query = new URLSearchParams({ snapshot, time: scene.start + offset });
      const response = await fetch(`frame?${query}`).catch(() => null);
      const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
      isFetching = false;
      if (response?.status === 410 && snapshot === good.snapshot && !$("problems").textContent) watch();
      if (response?.status === 503) $("problems").textContent = await response.text().catch(() => "");
      if (!bytes) return;
      const { width, height } = scene;
      if ($("canvas").width !== width || $("canvas").height !== height) Object.assign($("canvas"), { width, height });
      $("canvas").getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(bytes, 0, 4 * width * height), width), 0, 0);
      const warnings = new TextDecoder().decode(bytes.slice(4 * width * height));
      if (!$("problems").textContent.includes(warnings)) $("problems").textContent = `${good.problems}\n${warnings}`.trimStart();
      if (isPlaying) $("scrub").value = frame;
      $("clock").value = `${(scene.start + offset).toFixed(3)} s \u00B7 frame ${frame}`;
      $("timeline").style.setProperty("--now", `${(100 * offset) / scene.duration || 0}%`);
      if (snapshot !== good.snapshot) paint();
    }

    function setPlaying(flag) {
      isPlaying = flag;
      $("play").textContent = flag ? "Pause" : "Play";
    }

    function seek(frame) {
      if (!good) return;
      setPlaying(false);
      $("scrub").value = position = (Math.floor(frame) + good.scene.frames) % good.scene.frames;
    }

    function choose(key, value) {
      choices.set(key, value);
      watch();
    }

    function tick(before, now) {
      if (good && isPlaying) {
        position = (position + ((now - before) / 1000) * $("speed").value * good.scene.fps) % good.scene.frames;
      }
      if (good) paint();
      requestAnimationFrame((next) => tick(now, next));
    }

    $("play").onclick = () => setPlaying(!isPlaying);
    $("back").onclick = () => seek(position - 1);
    $("forward").onclick = () => seek(position + 1);
    $("scrub").oninput = () => seek($("scrub").valueAsNumber);
    $("appearance").onchange = () => choose("appearance", $("appearance").value);
    $("reset").onclick = () => {
      for (const key of [...choices.keys()]) if (key !== "appearance") choices.delete(key);
      watch();
    };
    document.onkeydown = (event) => {
      const button = { " ": "play", ArrowLeft: "back", ArrowRight: "forward" }[event.key];
      const isTyping = event.target.matches("select, input:not(#scrub)") || (event.key === " " && event.target.matches("button"));
      if (!button || isTyping || event.altKey || event.metaKey) return;
      event.preventDefault();
      $(button).click();
    };
    requestAnimationFrame((now) => tick(now, now));
    watch();
    """#
}
