// A list to choose from, by pointer or by typing any part of a name: the context menus and the search box.
import { Search } from "lucide-react";
import { Fragment, type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import { keyNames } from "../controls/buttons";
import { classes } from "../controls/classes";
import { type MenuItem, set, type State } from "../state/store";

const SHOWN = 80;
const close = () => set({ menu: null });

export function Menu({ menu }: { menu: NonNullable<State["menu"]> }) {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const wanted = query.trim().toLowerCase();
  const has = (text = "") => text.toLowerCase().includes(wanted);
  const named = menu.items.filter((item) => has(item.label));
  const isExact = (item: MenuItem) => item.label.toLowerCase() === wanted;
  const others = menu.items.filter((item) => !has(item.label) && has(item.also));
  const items = [...named.filter(isExact), ...named.filter((item) => !isExact(item)), ...others].slice(0, SHOWN);
  const excerpt = ({ also = "" }: MenuItem) => also.slice(Math.max(0, also.toLowerCase().indexOf(wanted) - 16));

  useLayoutEffect(() => {
    if (!box.current) return;
    (box.current.querySelector("input") ?? box.current).focus();
    if (!menu.at) return;
    box.current.style.left = `${Math.min(menu.at[0], innerWidth - box.current.offsetWidth - 8)}px`;
    box.current.style.top = `${Math.max(8, Math.min(menu.at[1], innerHeight - box.current.offsetHeight - 8))}px`;
  }, [menu]);
  useEffect(() => void box.current?.querySelector(".active")?.scrollIntoView({ block: "nearest" }), [active]);

  const choose = (item: MenuItem | undefined) => (close(), item?.run());
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + items.length) % Math.max(1, items.length));
    else if (event.key === "Enter") choose(items[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div
      className={classes("menu-backdrop", { dimmed: !menu.at })}
      onPointerDown={(event) => event.target === event.currentTarget && close()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div ref={box} className={classes("menu", { palette: !menu.at })} tabIndex={-1} onKeyDown={onKeyDown}>
        {menu.search && (
          <label className="menu-search">
            <Search size={15} />
            <input
              aria-label={menu.search}
              placeholder={menu.search}
              value={query}
              spellCheck={false}
              onChange={(event) => (setQuery(event.target.value), setActive(0))}
            />
          </label>
        )}
        <div className="menu-items" role="menu">
          {items.map((item, index) => (
            <Fragment key={index}>
              {item.group !== items[index - 1]?.group && (item.group ? <h4>{item.group}</h4> : index > 0 && <hr />)}
              <button
                role="menuitem"
                tabIndex={-1}
                aria-label={item.label}
                className={classes({ active: index === active })}
                onPointerMove={() => setActive(index)}
                onClick={() => choose(item)}
              >
                {item.icon}
                <span>
                  {item.label} {!has(item.label) && <code className="note">{excerpt(item)}</code>}
                </span>
                {item.keys && <small>{keyNames(item.keys)}</small>}
              </button>
            </Fragment>
          ))}
          {items.length === 0 && <p className="note">Nothing has “{query}” in it.</p>}
        </div>
      </div>
    </div>
  );
}
