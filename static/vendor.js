// Makes static/vendor from npm packages: the parts of ECharts that the dashboard uses, and a map of the world.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import countries from "i18n-iso-countries";
import { feature } from "topojson-client";

const vendor = new URL("vendor/", import.meta.url);
const packaged = (path) => readFile(new URL(`../node_modules/${path}`, import.meta.url), "utf8");
await mkdir(vendor, { recursive: true });

const contents = `
  import { getInstanceByDom, getMap, init, registerMap, use } from "echarts/core";
  import { BarChart, LineChart, MapChart } from "echarts/charts";
  import { GridComponent, TooltipComponent, VisualMapContinuousComponent } from "echarts/components";
  import { CanvasRenderer } from "echarts/renderers";
  use([BarChart, LineChart, MapChart, GridComponent, TooltipComponent, VisualMapContinuousComponent, CanvasRenderer]);
  window.echarts = { getInstanceByDom, getMap, init, registerMap };`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, minify: true, write: false, legalComments: "none",
  banner: { js: "/*! Apache ECharts. See LICENSES.txt beside this file. */" },
});
await writeFile(new URL("echarts.js", vendor), outputFiles[0].text);

/** The Equal Earth projection, in whole units of about 6 km. */
const project = (longitude, latitude) => {
  const t = Math.asin((Math.sqrt(3) / 2) * Math.sin((latitude * Math.PI) / 180));
  const slope = 1.340264 - 3 * 0.081106 * t ** 2 + 7 * 0.000893 * t ** 6 + 9 * 0.003796 * t ** 8;
  const x = (((2 / Math.sqrt(3)) * longitude * Math.PI) / 180) * (Math.cos(t) / slope);
  const y = 1.340264 * t - 0.081106 * t ** 3 + 0.000893 * t ** 7 + 0.003796 * t ** 9;
  return [Math.round(1000 * x), Math.round(1000 * y)];
};
const atlas = JSON.parse(await packaged("world-atlas/countries-110m.json"));
const features = feature(atlas, atlas.objects.countries).features.flatMap(({ id, properties, geometry }) => {
  const name = countries.numericToAlpha2(id) ?? { Kosovo: "XK" }[properties.name] ?? properties.name;
  // Russia and Fiji cross the date line, and stay in one piece on its western side.
  const place = (longitude, latitude) => project(["RU", "FJ"].includes(name) && longitude < 0 ? longitude + 360 : longitude, latitude);
  const placeAll = (nested) => (typeof nested[0] === "number" ? place(...nested) : nested.map(placeAll));
  return name === "AQ" ? [] : { type: "Feature", properties: { name }, geometry: { type: geometry.type, coordinates: placeAll(geometry.coordinates) } };
});
await writeFile(new URL("world.json", vendor), JSON.stringify({ type: "FeatureCollection", features }));

const licences = ["echarts/NOTICE", "echarts/LICENSE", "echarts/licenses/LICENSE-d3", "zrender/LICENSE", "tslib/LICENSE.txt", "world-atlas/LICENSE"];
const texts = await Promise.all(licences.map(async (path) => `== ${path} ==\n\n${(await packaged(path)).replaceAll("\r", "")}`));
const credit = "echarts.js holds Apache ECharts, ZRender and tslib.\nworld.json is made with Natural Earth, which is in the public domain, by way of world-atlas.\n";
await writeFile(new URL("LICENSES.txt", vendor), [credit, ...texts].join("\n"));
