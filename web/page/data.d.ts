// What ui/share packs into the page. Lengths are whole centimetres, unless a comment says otherwise.

export type Vector = [number, number, number];
export type Rotation = [w: number, x: number, y: number, z: number];

export interface ColumnData {
    name: string;
    title: string;
    /** For naming a run by its value. */
    brief: string;
    role: 'identity' | 'parameter' | 'outcome' | 'metric' | 'hash';
    numeric: boolean;
    /** The titles of its values that are text. */
    values: Record<string, string>;
}

export interface Index {
    fileName: string;
    columns: ColumnData[];
    stars: number[];
    /** The runs of each part `replays-FIRST`, each as its difference from the one before. */
    replays: number[][];
    whyNoReplay: string;
    palette: string[];
    runColours: string[];
}

/** Places are in ten-thousandths of the panel's frame, from its top left. */
export type MarkData = [
    panel: number, isPath: 0 | 1, x: number, y: number, outline: number, typical: number, runs: number[], text: string,
];

export interface FigureData {
    marks: MarkData[];
    /** As x, y, x, y from a mark's place. */
    outlines: number[][];
}

export interface PictureData {
    svg: string;
    width: number;
    frames: [x: number, y: number, width: number, height: number][];
}

export interface ShapeData {
    name: string;
    purpose: 'ground' | 'start' | 'goal' | 'actor' | 'device' | 'pickup';
    /** In metres, as are the radius and the height. */
    position: Vector;
    radius: number;
    /** Of a cylinder; 0 for a sphere. */
    height: number;
    colour: string | null;
    /** The name of its part. */
    mesh: string | null;
}

export interface CastData {
    still: ShapeData[];
    moving: ShapeData[];
}

export interface MeshData {
    /** In millimetres, nine for each triangle, each as its difference from the one three before. */
    corners: number[];
    /** 0xFFRRGGBB for each triangle, or 0 for the view's own; or none. */
    colours: number[];
}

export interface MotionData {
    first: number;
    last: number;
    /** The last frame in which it is seen, if it vanishes. */
    until: number | null;
    /** x, y and z, and perhaps a quaternion in thousandths, at every `stride` frames and the last, as second differences. */
    values: number[][];
    /** In percent at those frames, if it ever changes its size. */
    sizes: number[];
}

export type Primitive = 'line' | 'arrow' | 'dot' | 'ring' | 'path' | 'circle' | 'tile' | 'bar' | 'label';
export type ItemData = [
    primitive: Primitive, first: number, last: number, from: Vector, to: Vector, percent: number, text: string,
];

export interface LayerData {
    name: string;
    help: string;
    colour: number;
    shown: boolean;
    items: ItemData[];
}

export interface SeriesData {
    group: string;
    name: string;
    unit: string;
    colour: number;
    values: (number | null)[];
}

export interface ReplayData {
    /** The name of its part. */
    cast: string;
    frameSeconds: number;
    lastFrame: number;
    stride: number;
    hasTrail: boolean;
    notice: string;
    motions: MotionData[];
    /** The last frame of each still shape that vanishes, by its place in the cast. */
    gone: Record<number, number>;
    layers: LayerData[];
    series: SeriesData[];
    events: [frame: number, text: string][];
    states: [name: string, changes: [frame: number, state: string][]][];
}

declare global {
    const THREE: typeof import('three');
}
