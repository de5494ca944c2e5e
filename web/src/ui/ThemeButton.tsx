import { Moon, Sun } from 'lucide-react';
import { createStore, useStore } from '../store';
import { Button } from './Button';

const storageKey = 'bridge.theme';
const darkSchemeQuery = matchMedia('(prefers-color-scheme: dark)');
const getSystemTheme = () => (darkSchemeQuery.matches ? 'dark' : 'light');
const theme = createStore('');

function applyTheme() {
  theme.set(localStorage.getItem(storageKey) ?? getSystemTheme());
  document.documentElement.dataset.theme = theme.get();
}
applyTheme();
darkSchemeQuery.addEventListener('change', applyTheme);
addEventListener('storage', applyTheme);

/** Switches between light and dark. Going back to the system's theme follows the system again. */
export function ThemeButton() {
  const nextTheme = useStore(theme) === 'dark' ? 'light' : 'dark';
  const toggleTheme = () => {
    if (nextTheme === getSystemTheme()) localStorage.removeItem(storageKey);
    else localStorage.setItem(storageKey, nextTheme);
    applyTheme();
  };
  return (
    <Button
      variant="quiet"
      icon={nextTheme === 'dark' ? Moon : Sun}
      aria-label={`Switch to the ${nextTheme} theme`}
      onClick={toggleTheme}
    />
  );
}
