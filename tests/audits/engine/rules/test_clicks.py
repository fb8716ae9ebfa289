"""A click handler is a fault unless the source shows another way for a keyboard, and then a person checks that way."""

RULE = "click-without-keyboard"
MOUSE_ONLY = [
    ("jsx", '<span className="toast-close" onClick={hide}>Close</span>'),
    ("jsx", '<div className="page-loader" onClick={loadMore}>More</div>'),
    ("djhtml", '<p hx-get="/fares">Fares</p><script src="steps.js"></script>'),
    ("djhtml", '<p tabindex="0" hx-get="/fares">Fares</p>'),
    ("html", '<div (click)="book()">Book</div>'),
    ("html", '<i class="fa fa-trash" aria-hidden="true" (click)="remove()"></i>'),
    ("html", '<mat-icon (click)="remove()">delete</mat-icon>'),
    ("html", '<div (click)="book(1)">Book</div> <button (click)="book(2)">Book two</button>'),
    ("html", '<input aria-label="Task" (keyup.enter)="add()"><ul><li (click)="tick(task)">{{ task }}</li></ul>'),
    ("html", '<div tabindex="-1" (keydown.escape)="close()"><ul><li (click)="pick()">Pier</li></ul></div>'),
    ("html", '<div class="close-icon" (click)="close()"></div>'),
    ("html", '<div class="photo-overlay" (click)="zoom()">Zoom</div>'),
    ("jsx", '<><input aria-label="Task" onKeyDown={add} /><ul><li onClick={tick}>{task}</li></ul></>'),
    ("jsx", "<><span onClick={book}>Book</span><button onClick={cancel}>Cancel</button></>"),
    ("vue", '<template><ul class="menu"><li @click="pick(port)">{{ port }}</li></ul></template>'),
    ("razor", '<div @onclick="Sort"><MudIcon /> Port</div>'),
    ("jsx", 'import { Trash } from "lucide-react"; export default () => <Trash onClick={remove} />'),
    ("razor", '<span aria-hidden="true" @onclick="Remove">&times;</span>'),
]
ANOTHER_WAY = [
    ("djhtml", '<div class="spinner large" onclick="hideSpinner()"></div>'),
    ("html", '<p (click)="sort(by)">Port</p> <a href="#" (click)="sort(by); $event.preventDefault()">Sort</a>'),
    ("html", '<div tabindex="0" (keydown)="steer($event)"><p (click)="pick()">Deck plan</p></div>'),
    ("djhtml", '<p tabindex="0" hx-get="/fares">Fares</p><script src="steps.js"></script>'),
    ("jsx", "<p onClick={props.onFocus}>Tags</p>"),
    ("jsx", '<div className="overlay" onClick={onClose}>Fares</div>'),
    ("html", '<p (click)="!locked && pick.emit()">None</p> <button (click)="pick.emit()">Choose</button>'),
    (
        "html",
        '<h2 onclick="turn(this)" data-bs-target="#fares">Fares</h2><button data-bs-target="#fares">Open</button>',
    ),
    ("html", '<h2 routerLink="/fares">Fares</h2> <a routerLink="/fares">All fares</a>'),
    ("html", '<table tabindex="0" (keydown)="move($event)"><tr><td (click)="pick(day)">{{ day }}</td></tr></table>'),
    ("html", '<ng-select><p (click)="add()">Add</p></ng-select>'),
    ("html", '<p (click)="field.focus()">Tags</p>'),
    ("html", '<div class="modal" (click)="leave()"><div role="dialog" aria-label="Fares">Free</div></div>'),
    ("jsx", "<><span onClick={book}>Book</span><button onClick={book}>Book</button></>"),
    ("jsx", "<><span onClick={() => book(id)}>Book</span><Button onClick={(e) => book(id)}>Book</Button></>"),
    ("jsx", '<div><input aria-label="Port" onKeyDown={move} /><p className="suggestion" onClick={pick}>Oban</p></div>'),
    ("jsx", "const Backdrop = styled.div`inset: 0`; export default () => <Backdrop onClick={leave} />"),
    ("jsx", '<div aria-hidden="true" className="fixed" onClick={leave} />'),
    ("jsx", '<div role="presentation" onClick={book}>Book</div>'),
    ("vue", '<template><input aria-label="Port" @keydown.down="next"><ul><li @click="pick">Oban</li></ul></template>'),
    ("vue", '<template><div @click.self="leave"><p>Fares</p></div></template>'),
    ("razor", '<div class="modal-backdrop" @onclick="Close"><p>Saving</p></div>'),
    ("razor", '<ul role="menu" @onclick="Close"><li role="menuitem">Oban</li></ul>'),
]
BUBBLING = [
    ("html", '<ul><li (click)="book()"> <button type="button"><b>Book</b></button> </li></ul>'),
    ("jsx", '<div onClick={count}><span><a href="/fares">Fares</a></span></div>'),
    ("html", '<div style="display: none" onclick="book()">Book</div>'),
]


def test_a_handler_with_no_other_way_is_a_fault(verdicts):
    assert verdicts(MOUSE_ONLY) == {source: ([RULE], []) for _, source in MOUSE_ONLY}


def test_a_handler_with_another_way_goes_to_review(verdicts):
    assert verdicts(ANOTHER_WAY) == {source: ([], [RULE]) for _, source in ANOTHER_WAY}


def test_a_handler_that_a_keyboard_reaches_or_no_mouse_does_passes(verdicts):
    assert verdicts(BUBBLING) == {source: ([], []) for _, source in BUBBLING}
