// A track's frames made whole. Each comes with only the rows that have changed, and the zones only if they have.
function applied(former, { heading, active = "", rows = [], order, zones }) {
  const known = new Map([...former.rows, ...rows.map((row) => [row.name, row])]);
  return {
    heading,
    active,
    zones: zones ?? former.zones,
    rows: new Map((order ?? [...former.rows.keys()]).map((name) => [name, known.get(name)])),
  };
}

// Each gets its `board`, the one `before` it, and `played`: the same two as the table first saw them.
export function wholeFrames(track) {
  let board = applied({ rows: new Map(), zones: [] }, track.before);
  let played = board;
  return track.frames.map((frame) => {
    const before = { corrected: board, played };
    board = applied(board, frame.board);
    played = frame.played ? applied(board, frame.played.board) : board;
    const names = new Set([...board.rows.keys(), ...played.rows.keys()]);
    const differ = new Set([...names].filter((name) => board.rows.get(name) !== played.rows.get(name)));
    return {
      notes: [],
      working: [],
      ...frame,
      board,
      before: before.corrected,
      differs: Boolean(frame.played),
      isRetold: Boolean(frame.played) && String(frame.played.lines) !== String(frame.lines),
      differ,
      played: { lines: frame.played?.lines ?? frame.lines, board: played, before: before.played },
    };
  });
}

// Where each round, and each stretch between fights, begins.
export const chapterStarts = (frames) =>
  frames.flatMap((frame, index) => (frame.chapter === frames[index - 1]?.chapter ? [] : [index]));

// The frame of an entry. Failing that, the last one that was typed before it.
export function placeOf(frames, entry) {
  const exact = frames.findIndex((frame) => frame.entry === entry);
  return exact >= 0
    ? exact
    : Math.max(
        0,
        frames.findLastIndex((frame) => frame.entry < entry),
      );
}
