// The New audit form: gathers dropped and picked files with their paths, which a plain form would lose.
import { announce } from "./announce.js";

const MEBIBYTE = 1024 * 1024;
const FILES_LISTED = 12;
const byId = (id) => document.getElementById(id);
const chosen = new Map(); // path → File

function setUp(form, limits) {
  const isToolFolder = (name) => limits.toolFolders.includes(name);

  async function* filesUnder(entry) {
    if (entry.isFile) {
      yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))];
    } else if (!isToolFolder(entry.name)) {
      const reader = entry.createReader();
      // Each call gives one batch, of 100 entries in Chromium.
      const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
        for (const child of batch) yield* filesUnder(child);
      }
    }
  }

  // The studio would not keep such a file, so only its name and size are sent. The run then says what became of it.
  function isTooLarge([path, file]) {
    if (/^[^/]*\.zip$/i.test(path)) return false;
    const isDocument = limits.documentEndings.some((ending) => path.toLowerCase().endsWith(ending));
    return file.size > (isDocument ? limits.documentBytes : limits.otherBytes);
  }

  const toSend = () => [...chosen].filter((entry) => !isTooLarge(entry));

  function problem() {
    if (chosen.size > limits.files) return `An upload can hold at most ${limits.files.toLocaleString("en")} files.`;
    if (totalBytes(toSend()) > limits.uploadBytes) {
      return `An upload can hold at most ${limits.uploadBytes / MEBIBYTE} MiB (A11Y_STUDIO_MAX_UPLOAD_MIB).`;
    }
  }

  function showChosen() {
    const paths = [...chosen.keys()].sort();
    const more = paths.length - FILES_LISTED;
    const lines = more > 0 ? [...paths.slice(0, FILES_LISTED), `and ${more} more`] : paths;
    const summary = `${paths.length} file${paths.length === 1 ? "" : "s"} chosen, ${readableSize(totalBytes([...chosen]))}`;
    byId("chosen").hidden = !paths.length;
    byId("chosen-summary").textContent = summary;
    byId("chosen-files").replaceChildren(...lines.map((line) => element("li", { textContent: line })));
    announce(paths.length ? summary : "No files chosen");
    showError(problem());
  }

  for (const input of [byId("pick-files"), byId("pick-folder")]) {
    input.addEventListener("change", () => {
      for (const file of input.files) {
        const path = file.webkitRelativePath || file.name;
        if (!path.split("/").slice(0, -1).some(isToolFolder)) chosen.set(path, file);
      }
      input.value = "";
      showChosen();
    });
  }

  // The whole page takes the drop: one that just missed the box would make the browser open the file instead.
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("dropzone").classList.add("dragging");
  });
  document.addEventListener("dragleave", () => byId("dropzone").classList.remove("dragging"));

  let reading = false;
  document.addEventListener("drop", async (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("dropzone").classList.remove("dragging");
    // Taken at once: the items are gone after the first await.
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    const found = [];
    reading = true;
    try {
      for (const entry of entries) {
        for await (const pair of filesUnder(entry)) {
          if (found.push(pair) > limits.files) break;
        }
      }
    } catch (error) {
      showError(`Some of those files could not be read, so none were added. ${error.message}`);
      return;
    } finally {
      reading = false;
    }
    for (const [path, file] of found) chosen.set(path, file);
    showChosen();
    if (!problem()) byId("start").focus();
  });

  byId("clear").addEventListener("click", () => {
    chosen.clear();
    showChosen();
    byId("pick-folder").focus();
  });

  form.addEventListener("htmx:configRequest", (event) => {
    const refusal = reading ? "The dropped folder is still being read. Try again in a moment." : problem();
    showError(refusal);
    if (refusal) return event.preventDefault();
    event.detail.formData.set("paths", JSON.stringify(toSend().map(([path]) => path)));
    const unsent = [...chosen].filter(isTooLarge).map(([path, file]) => [path, file.size]);
    event.detail.formData.set("unsent", JSON.stringify(Object.fromEntries(unsent)));
    event.detail.formData.delete("files");
    // The server goes by `paths`. A fixed name keeps odd characters out of the multipart headers.
    for (const [, file] of toSend()) event.detail.formData.append("files", file, "file");
    byId("sending").hidden = false;
    announce("Sending");
  });
  form.addEventListener("htmx:xhr:progress", ({ detail }) => {
    if (detail.total) byId("sending").querySelector("progress").value = detail.loaded / detail.total;
  });
  form.addEventListener("htmx:afterRequest", () => (byId("sending").hidden = true));
}

function showError(text) {
  const notices = text ? [element("p", { className: "notice tone-bad", role: "alert", textContent: text })] : [];
  byId("errors").replaceChildren(...notices);
  notices[0]?.scrollIntoView({ block: "nearest" });
}

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

function totalBytes(entries) {
  return entries.reduce((sum, [, file]) => sum + file.size, 0);
}

function readableSize(bytes) {
  return bytes < MEBIBYTE ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / MEBIBYTE).toFixed(1)} MiB`;
}

if (byId("upload")) setUp(byId("upload"), JSON.parse(byId("upload-limits").textContent));
