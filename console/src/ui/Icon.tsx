const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2";

const PATHS = {
  waiting: RING,
  running: "M8 2a6 6 0 1 1-6 6",
  partial: `${RING}v12M10.5 4v8`,
  done: `${RING}M5.5 8.2l1.8 1.8 3.200-3.6`,
  failed: `${RING}M6 6l4 4M10 6l-4 4`,
  stopped: `${RING}M5.5 8h5`,
  unknown: `${RING}M6.4 6.5a1.6 1.6 0 1 1 1.6 1.7v.4M8 11v.1`,
  warning: "M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.3v.1",
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  top: "M3.5 2.5h9M8 13.5V6M4.5 9L8 5.5 11.5 9",
  bottom: "M3.5 13.5h9M8 2.5V10M4.5 7L8 10.5 11.5 7",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  open: "M7 3.5H3v9.5h9.5V9M9.5 2.5h4v4M13.5 2.5l-6 6",
  keyboard: "M1.5 4h13v8.5h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5 9.8h6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      className="icon"
      data-icon={name}
      width={14}
      height={14}
      viewBox="0 0 16 16"
      aria-hidden="true"
    >
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={props.label}
      title={props.label}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}
