const LEAST = 15;
const MOST = 80;
const KEY_STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5 };

interface Props {
  label: string;
  /** The part of the window's height that lies below the splitter. */
  percent: number;
  onChange: (percent: number) => void;
}

export function Splitter({ label, percent, onChange }: Props) {
  const resize = (to: number) => onChange(Math.min(MOST, Math.max(LEAST, to)));
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent)}
      onKeyDown={(event) => resize(percent + (KEY_STEPS[event.key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) {
          resize(100 * (1 - event.clientY / window.innerHeight));
        }
      }}
    />
  );
}
