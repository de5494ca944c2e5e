import { useState, type ComponentProps } from 'react';

/** Attributes that disable password managers. No input takes a credential, though many are labelled "Password". */
const passwordManagerOptOut = {
  autoComplete: 'off',
  'data-1p-ignore': '',
  'data-lpignore': 'true',
  'data-bwignore': '',
  'data-form-type': 'other',
};

export interface InputProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  onText: (text: string) => void;
}

/** A single-line text input. Leading and trailing whitespace is trimmed from the value. */
export function Input({ value, onText, onBlur, ...rest }: InputProps) {
  // The untrimmed text is displayed while it trims to `value`, so that a space can be typed between words.
  const [inputText, setInputText] = useState('');
  return (
    <input
      type="text"
      className="input"
      spellCheck={false}
      autoCapitalize="off"
      {...passwordManagerOptOut}
      {...rest}
      value={inputText.trim() === value ? inputText : value}
      onChange={({ target }) => {
        setInputText(target.value);
        onText(target.value.trim());
      }}
      onBlur={(event) => {
        setInputText('');
        onBlur?.(event);
      }}
    />
  );
}
