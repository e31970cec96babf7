// Colours in the words that people use for them.

/** Each hue's name, with the angle at which it ends. */
const HUES = Object.entries({
  red: 15,
  orange: 45,
  yellow: 70,
  green: 165,
  cyan: 195,
  blue: 255,
  purple: 290,
  magenta: 320,
  pink: 345,
});

/** The colour that an element is filled with. Empty if it has none. */
export function colourOf(element: Element): string {
  const style = getComputedStyle(element);
  if (!('ownerSVGElement' in element)) return nameColour(style.backgroundColor);
  return (element.localName !== 'line' && nameColour(style.fill)) || nameColour(style.stroke);
}

export function nameColour(colour: string): string {
  const [red = 0, green = 0, blue = 0, alpha = 0] = channelsOf(colour).map((channel) => channel / 255);
  if (alpha < 0.1) return '';
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const lightness = (most + least) / 2;
  if (most - least < 0.12) return lightness < 0.17 ? 'black' : lightness > 0.92 ? 'white' : 'grey';
  const angle = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const hue = HUES.find(([, end]) => angle < end)?.[0] ?? 'red';
  if (hue === 'magenta' && lightness < 0.35) return 'purple';
  if (hue === 'orange' && lightness < 0.4) return 'brown';
  if (hue === 'red' && lightness > 0.8) return 'pink';
  return `${lightness > 0.72 ? 'light ' : lightness < 0.22 ? 'dark ' : ''}${hue}`;
}

const channels = new Map<string, number[]>();
let canvas: OffscreenCanvasRenderingContext2D | undefined;

/** Other colour spaces are converted by painting a pixel. Empty for what is not a colour, such as a gradient. */
function channelsOf(colour: string): number[] {
  const numbers = /^rgba?\((.*)\)$/.exec(colour)?.[1]!.split(',').map(Number);
  if (numbers) return [...numbers.slice(0, 3), (numbers[3] ?? 1) * 255];
  if (!colour.endsWith(')') || colour.startsWith('url')) return [];
  if (!channels.has(colour)) {
    canvas ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = 'transparent';
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    channels.set(colour, [...canvas.getImageData(0, 0, 1, 1).data]);
  }
  return channels.get(colour)!;
}
