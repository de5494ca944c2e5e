import { ChevronDown } from 'lucide-react';
import { useId, useState, type KeyboardEvent } from 'react';
import { Input, type InputProps } from './Input';

export interface ComboboxAction {
  label: string;
  onSelect: () => void;
}

interface Props extends InputProps {
  value: string;
  options: string[];
  /** Called in place of onText when an option is chosen. */
  onSelectOption?: (option: string) => void;
  /** If true, Enter selects the best match. Otherwise Enter keeps the input text. */
  searchOnly?: boolean;
  /** Entries before and after the options. */
  firstAction?: ComboboxAction;
  lastAction?: ComboboxAction;
  /** A label inside the input, before the text. */
  prefix?: string;
  /** Displayed when there are no options. */
  emptyMessage?: string;
}

const maxVisibleOptions = 50;

/** A text input with suggestions. It also accepts text that is not in `options`. */
export function Combobox(props: Props) {
  const {
    options,
    onText,
    onSelectOption = onText,
    searchOnly,
    firstAction,
    lastAction,
    prefix,
    emptyMessage,
    onBlur,
    ...input
  } = props;
  const id = useId();
  const [mode, setMode] = useState<'closed' | 'all' | 'matching'>('closed');
  const [highlightedIndex, setHighlightedIndex] = useState(-1);

  const searchText = input.value.toLowerCase();
  const matches =
    mode === 'closed' ? [] : options.filter((option) => mode === 'all' || option.toLowerCase().includes(searchText));
  const entries = [
    mode === 'all' || (mode === 'matching' && !searchText) ? firstAction : undefined,
    ...matches.slice(0, maxVisibleOptions).map((option) => ({ label: option, onSelect: () => onSelectOption(option) })),
    mode === 'closed' ? undefined : lastAction,
  ].filter((entry) => entry !== undefined);
  const exactIndex = entries.findIndex(({ label }) => label === input.value);
  const defaultIndex =
    exactIndex < 0 && searchOnly && mode === 'matching' && (matches.length <= 1 || !searchText) ? 0 : exactIndex;
  const activeIndex = highlightedIndex < 0 ? defaultIndex : highlightedIndex;
  const note =
    matches.length > maxVisibleOptions
      ? `Type to search ${matches.length - maxVisibleOptions} more.`
      : mode === 'all' && emptyMessage;

  function changeMode(next: typeof mode) {
    setMode(next);
    setHighlightedIndex(-1);
  }
  function selectEntry(entry: ComboboxAction | undefined) {
    entry?.onSelect();
    changeMode('closed');
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      if (mode === 'closed') setMode('all');
      setHighlightedIndex(
        event.key === 'ArrowUp'
          ? Math.max(activeIndex - 1, 0)
          : Math.max(Math.min(activeIndex + 1, entries.length - 1), 0),
      );
    } else if (event.key === 'Enter' && mode !== 'closed') {
      selectEntry(entries[activeIndex]);
    } else if (event.key === 'Escape' && mode !== 'closed') {
      changeMode('closed');
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div className="combobox">
      {prefix && (
        <span className="prefix" aria-hidden>
          {prefix}
        </span>
      )}
      <Input
        {...input}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={entries.length > 0}
        aria-controls={id}
        aria-activedescendant={entries[activeIndex] && `${id}-${activeIndex}`}
        onKeyDown={onKeyDown}
        onClick={() => changeMode('all')}
        onBlur={(event) => {
          changeMode('closed');
          onBlur?.(event);
        }}
        onText={(text) => {
          changeMode('matching');
          onText(text);
        }}
      />
      <ChevronDown className="chevron" />
      <div className="popup" hidden={entries.length === 0 && !note} onMouseDown={(event) => event.preventDefault()}>
        <ul id={id} role="listbox" aria-label="Suggestions" hidden={entries.length === 0}>
          {entries.map((entry, index) => (
            <li
              key={entry.label}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === activeIndex}
              ref={index === activeIndex ? scrollIntoView : undefined}
              onClick={() => selectEntry(entry)}
            >
              {entry.label}
            </li>
          ))}
        </ul>
        {note && <p className="help">{note}</p>}
      </div>
    </div>
  );
}

function scrollIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' });
}
