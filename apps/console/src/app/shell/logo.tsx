import { ROOT } from '../navigation/root';

export function Logo() {
  return (
    <span className="logo">
      <img src={`${ROOT}favicon.svg`} alt="" width={26} height={26} />
      Hookyard
    </span>
  );
}
