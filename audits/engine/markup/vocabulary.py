"""Facts about HTML's elements."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID_ELEMENTS = words("area base br col embed hr img input link meta param source track wbr")
HEADINGS = words("h1 h2 h3 h4 h5 h6")
FIELDS = words("input select textarea")
TABLE_PARTS = words("caption colgroup col thead tbody tfoot tr td th")
BLOCK_ELEMENTS = HEADINGS | words(
    """address article aside blockquote details dialog div dl fieldset figcaption figure footer form header hgroup
    hr main menu nav ol p pre search section table ul li dt dd"""
)
HTML_ELEMENTS = (
    VOID_ELEMENTS
    | FIELDS
    | TABLE_PARTS
    | BLOCK_ELEMENTS
    | words(
        """a abbr audio b bdi bdo body button canvas cite code data datalist del dfn em head html i iframe ins kbd
        label legend map mark math meter noscript object optgroup option output picture progress q rp rt ruby s samp
        script slot small span strong style sub summary sup svg template time title u var video
        acronym big blink center font frame frameset marquee nobr noframes strike tt"""
    )
)
ARIA_ATTRIBUTES = words(
    """aria-actions aria-activedescendant aria-atomic aria-autocomplete aria-braillelabel aria-brailleroledescription
    aria-busy aria-checked aria-colcount aria-colindex aria-colspan aria-controls aria-current
    aria-describedby aria-description aria-details aria-disabled aria-dropeffect aria-errormessage
    aria-expanded aria-flowto aria-grabbed aria-haspopup aria-hidden aria-invalid aria-keyshortcuts aria-label
    aria-labelledby aria-level aria-live aria-modal aria-multiline aria-multiselectable aria-orientation
    aria-owns aria-placeholder aria-posinset aria-pressed aria-readonly aria-relevant aria-required
    aria-roledescription aria-rowcount aria-rowindex aria-rowspan aria-selected aria-setsize aria-sort
    aria-valuemax aria-valuemin aria-valuenow aria-valuetext"""
)
ARIA_ROLES = words(
    """alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox complementary contentinfo comment definition deletion dialog document emphasis feed figure form
    grid gridcell group heading image img insertion link list listbox listitem log main marquee math menu
    menubar menuitem menuitemcheckbox menuitemradio meter mark navigation none note option paragraph
    presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox
    sectionfooter sectionheader separator slider spinbutton status strong subscript superscript switch
    suggestion tab table tablist tabpanel term text textbox time timer toolbar tooltip tree treegrid treeitem"""
)
