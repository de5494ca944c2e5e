export function Brand() {
  return (
    <>
      <img src="/icon.svg" alt="" width={26} height={26} />
      Bridge
    </>
  );
}
