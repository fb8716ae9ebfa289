from audits.engine.pipeline.discovery import find_auditable


def test_expressions_that_give_names_pass(check):
    check(
        "A.tsx",
        """import { Link } from "./ours";
        export function A<T>({ id, label, children, ...rest }: Props<T> & More) {
          const fieldId = `${id}-name`, other = useId();
          const stop = (event) => event.stopPropagation();
          const isNarrow = !wide;
          let text;
          if (busy) text = <b>Wait</b>; else text = <b>Save</b>;
          return <>
            <label htmlFor={fieldId}>Q & A && more</label><input id={id + "-name"} />
            <label htmlFor={other}>{t("b")}</label><textarea id={other} />
            <img {...rest} /><img src={a} alt="" /><img src="a?b&c" alt={label ?? ""} /><Link to="/" /><Button />
            <button>{text}</button><button>{children}</button><button dangerouslySetInnerHTML={{ __html: a }} />
            <button aria-label={wide ? undefined : "Menu"}>{wide && <b>Menu</b>}</button>
            <button aria-label={isNarrow ? "Menu" : undefined}>{wide && "Open"}</button>
            <button>{all.map((it) => it.isShown && <b>{it.name}</b>)}</button>
            <button aria-label={label ? label : undefined} /><input type="submit" defaultValue="Go" />
            <div role="button" tabIndex={0} onClick={go} onKeyDown={go}>Go</div><div onClick={stop}>A</div>
            <a href="/">Home<svg aria-hidden><path strokeWidth={2} /></svg></a>
            <ul>{all.map((it) => { if (!it) return null; return <Fragment key={it}><li>{it}</li></Fragment> })}</ul>
            <Trans components={{ a: <a href="/" /> }} /><Field label="Name" control={<input />} />
          </>;
        }""",
    )


def test_faults_are_found_behind_expressions(check):
    check(
        "A.jsx",
        """import Image from "next/image"; import { Link as Go } from "react-router-dom";
        import { motion } from "framer-motion"; import "./a.css"; import css from "./a.module.css";
        const looks = { pale: { color: "#ccc", backgroundColor: "#fff", fontSize: 12 } };
        const Round = styled.button`border: 0`;
        export default ({ item }) => (<div>
          <Image src={a} /> {/* fails image-alt */}
          <Go to="/"><i className="é🙂" /></Go> {/* fails link-name */}
          <Round onClick={go} /> {/* fails button-name */}
          <motion.div onClick={() => go(item)}>{item.name}</motion.div> {/* fails click-without-keyboard */}
          <input {...register("a")} /> {/* fails label */}
          <img src={a} alt={undefined} /> {/* fails image-alt */}
          <button tabIndex={2}>A</button> {/* fails tabindex */}
          <p style={looks.pale}>Some text</p> {/* fails color-contrast */}
          <p style={{ ...looks.pale, ...item.style, color: item.colour }}>Some text</p>
          <p className={clsx("note", off && "pale")}>Some text</p> {/* fails color-contrast */}
          <p className={`note ${off ? css.faint : ""}`}>Some text</p> {/* fails color-contrast */}
          <Card icon={<img src={a} />} /> {/* fails image-alt */}
          <Query>{({ a }) => a && <img src={a} />}</Query> {/* fails image-alt */}
        </div>);""",
        {
            "a.css": ".note { color: #000; background: #fff } .pale { color: #ccc }",
            "a.module.css": ".faint{color:#ddd}",
        },
    )


def test_every_return_variable_and_helper_is_audited(check):
    check(
        "A.js",
        """const icon = <i className="x" />;
        function renderRow(row) { return <li><img src={row} /></li> } /* fails image-alt */
        function A({ rows, state }) {
          if (!rows) return <img src="a" />; /* fails image-alt */
          switch (state) {
            case "a": case "b": return <button>{icon}</button>; /* fails button-name */
            default: return <ul>{rows.map(renderRow)}</ul>;
          }
        }
        class B extends Component {
          renderLabel = () => <label htmlFor="a">A</label>;
          render() { return <p>{this.renderLabel()}<input id="a" /></p> }
        }
        const C = memo(forwardRef((props, ref) => <input id="a" ref={ref} />)); /* fails label */
        const columns = [{ cell: (row) => <img src={row} /> }]; /* fails image-alt */""",
    )


def test_a_root_layout_needs_a_language_but_no_title(check):
    check(
        "layout.tsx", "export default ({ children }) => <html><body>{children}</body></html> /* fails html-has-lang */"
    )


def test_a_finding_names_its_branch_and_can_be_suppressed(audit):
    source = """const A = () => <p>{photo ? <Photo /> : <img src="a" />}
      {/* a11y-ignore image-alt: a script sets it */}<img src="b" /></p>"""
    result = audit({"A.jsx": source})["A.jsx"]
    assert [(it.line, it.column, it.when) for it in result.violations] == [(1, 41, "when `photo` is false")]
    assert len(result.suppressed) == 1


def test_only_scripts_that_hold_jsx_are_picked_from_a_folder(lay):
    jsx = "export const A = () => <p>A</p>;"
    others = {"a.min.js": jsx, "a.test.js": jsx, "bundle.js": jsx * 200, "b.js": "a = `\n<p>A</p>`", "c.tsx": "let a"}
    root = lay({"a.js": jsx, **others})
    assert find_auditable(root, [root]) == ["a.js"]


def test_broken_jsx_makes_the_file_partial(audit):
    broken = ["<div><img /></span>", "<div><b><img /></div>", "<img alt={a +} />", "<button>{a +}</button>", "<div"]
    results = audit({f"{number}.jsx": f"const A = () => {text}" for number, text in enumerate(broken)})
    assert {(it.status, len(it.violations)) for it in results.values()} == {("partial", 0)}
