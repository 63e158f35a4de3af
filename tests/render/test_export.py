"""What `kripke render` writes, judged by the programs that would read it."""

import os
import re
import subprocess
import sys
import unittest
import xml.etree.ElementTree as xml

import tap

KRIPKE = os.path.abspath(sys.argv[1])
SIGNS = '& % _ \\ " < > $ # { }'
QUOTED = SIGNS.replace("\\", "\\\\").replace('"', '\\"')

AWKWARD = f'''title "{QUOTED} Ωμέγα"
logic K
agents Änne, Аня, 明, β
var p, свет, is_wet
world u: p, свет
world κόσμος: is_wet
world 世界
world v: p
Änne: u -> v, v -> v, u -> κόσμος, κόσμος -> u
Аня, 明: u -> 世界, 世界 -> 世界, v -> u
β: 世界 -> κόσμος, u -> u
actual u
label "{{p}}&%_\\\\\\"<> ж {{is_wet}} 界 {{свет}}"
Аня says ~свет | is_wet "{QUOTED} \\\\undefined Привет 世界 κόσμος"
announce K_明 ~свет
'''

# The long link must bend round the world in its way.
IN_A_ROW = '''agents a, b, c
var p
world u
world v
world w
world x
place u: 0, 0
place v: 1, 0
place w: 2, 0
place x: 1, 1
a: u -- v
b: u -- w
c: w -- x
'''


def run(*command, text=None, status=0):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8",
                          errors="replace", check=False)
    assert done.returncode == status, done.stdout[-2000:] + done.stderr
    return done.stdout + done.stderr


def render(*arguments, text=None, status=0):
    return run(KRIPKE, "render", *arguments, text=text, status=status)


def read(name):
    with open(name, encoding="utf-8") as file:
        return file.read()


def write(name, text):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)


def compile_tex(name):
    run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name + ".tex")
    with open(name + ".log", encoding="latin-1") as log:
        assert not re.findall("Missing character.*|Overfull.*", log.read())
    return name + ".pdf"


def pages_of(pdf):
    return run("pdftotext", "-raw", pdf, "-").split("\f")[:-1]


def places_in(pdf):
    """For each page, the centre of each word where it first stands."""
    pages = xml.fromstring(run("pdftotext", "-bbox", pdf, "-")).findall(".//{*}page")
    return [{word.text: complex(float(word.get("xMin")) + float(word.get("xMax")),
                                float(word.get("yMin")) + float(word.get("yMax"))) / 2
             for word in reversed(page)} for page in pages]


def ink_of(picture):
    """The marks on a page, stretched over a small grid."""
    run("convert", picture, "-colorspace", "gray", "-fuzz", "25%", "-trim", "-resize", "24x8!",
        "-depth", "8", "gray:ink")
    with open("ink", "rb") as file:
        return file.read()


class Export(unittest.TestCase):
    def test_slides_of_the_muddy_children(self):
        render("muddy-children", "--all-steps", "--pause", "-o", "m.tex")
        tex = read("m.tex")
        self.assertEqual(tex.count("(w111) at"), 1)
        self.assertIn("agent-child2/.style", tex)
        self.assertNotRegex(tex, r"\\fontsize|\\tiny|\\small\b|\\large|\dcm")
        pages = places_in(compile_tex("m"))
        worlds = [{word for word in page if re.fullmatch("[01]{3}", word)} for page in pages]
        self.assertEqual([len(labels) for labels in worlds], [8, 8, 7, 7, 4, 4, 1])
        for page, labels in zip(pages, worlds):
            for label in labels:
                self.assertAlmostEqual(page[label], pages[0][label], delta=0.3)
        self.assertIn("Nobody steps forward", pages_of("m.pdf")[3])

    def test_slides_of_an_action(self):
        story = 'agents a, b\nvar p\nactual p\nlabel "{p}"\nwhisper p to a\nannounce p\n'
        render("-", "--all-steps", "-o", "w.tex", text=story)
        pages = pages_of(compile_tex("w"))
        self.assertEqual([(page.count("true"), page.count("false")) for page in pages],
                         [(1, 1), (2, 1), (2, 0)])
        self.assertIn("whisper p to a", pages[1])

    def test_slides_say_where_they_are(self):
        render("sally-and-anne", "--all-steps", "-o", "s.tex")
        pages = [" ".join(page.split()) for page in pages_of(compile_tex("s"))]
        self.assertIn("Where will Sally look", pages[0])
        self.assertIn("double ring", pages[0])
        self.assertRegex(pages[4], "^Sally and Anne Anne puts it back . Step 4, from step 2")
        self.assertNotIn("puts it back", pages[3])
        self.assertRegex(read("s.tex"), r"\[world, actual.*{hand}")

    def test_the_handout_gives_the_parameters(self):
        render("muddy-children", "-D", "k=2", "--handout", "-o", "h.pdf")
        self.assertIn("n = 3, k = 2", pages_of("h.pdf")[0])

    def test_the_handout_of_an_smcdel_file_has_its_announcements(self):
        render("-", "--handout", "-o", "a.pdf", text="VARS 1 LAW Top OBS a: 1 WHERE? <! 1> 1")
        self.assertIn("Step 1", run("pdftotext", "a.pdf", "-"))

    def test_the_start_of_an_smcdel_file_runs_no_announcement(self):
        result = subprocess.run([KRIPKE, "render", "-", "-o", "a.dot"], capture_output=True,
                                input=b"VARS 1 LAW Top OBS a: 1 VALID? [! Bot] 1", check=True)
        self.assertEqual(result.stderr, b"")

    def test_a_long_legend_lists_agents_with_links(self):
        render("-", "-o", "a.pdf", text="agents spy[1..99]\nworld u\nworld v\nspy[7]: u -- v\n")
        self.assertEqual(set(re.findall(r"spy\[\d+]", pages_of("a.pdf")[0])), {"spy[7]"})

    def test_false_beliefs_are_told_or_counted(self):
        story = "param n = 3\nagents a, b[1..n]\nvar p\nactual p\nwhisper p to a\n"
        for n, told, rest in (3, 3, ""), (6, 3, "3 more are marked."):
            render("-", "-D", f"n={n}", "--step", "1", "-o", "a.pdf", text=story)
            page = " ".join(pages_of("a.pdf")[0].split())
            self.assertEqual(page.count("wrongly"), told)
            self.assertTrue(page.endswith(rest or "whether p."), page)

    def test_the_input_is_never_overwritten(self):
        graph = "graph { u -- v [label=a] }"
        write("g-0.dot", graph)
        self.assertIn("being read", render("g-0.dot", "-o", "./g-0.dot", status=2))
        self.assertIn("being read", render("g-0.dot", "--all-steps", "-o", "g.dot", status=2))
        render("g-0.dot", "-o", "g.kripke", status=2)
        self.assertEqual((os.listdir(), read("g-0.dot")), (["g-0.dot"], graph))

    def test_tikz_puts_labels_where_the_painter_does(self):
        render("-", "--bare", "-o", "tikz.tex", text=IN_A_ROW)
        render("-", "--bare", "-o", "cairo.pdf", text=IN_A_ROW)
        self.assertIn("bend", read("tikz.tex"))
        [tikz], [cairo] = places_in(compile_tex("tikz")), places_in("cairo.pdf")
        scale = abs(cairo["w"] - cairo["u"]) / abs(tikz["w"] - tikz["u"])
        for word in "vwxabc":
            self.assertAlmostEqual((tikz[word] - tikz["u"]) * scale, cairo[word] - cairo["u"],
                                   delta=4, msg=word)

    def test_awkward_text_compiles_within_a_document(self):
        render("-", "--all-steps", "-o", "slides.tex", text=AWKWARD)
        render("-", "--step", "1", "-o", "graph.tex", text=AWKWARD)
        render("-", "--table", "-o", "table.tex", text=AWKWARD)
        write("talk.tex", r"""\documentclass{beamer}\usepackage{tikz}\begin{document}
              \input{slides}
              \begin{frame}\resizebox{!}{1cm}{\input{graph}}\end{frame}
              \begin{frame}\resizebox{5cm}{!}{\input{table}}\end{frame}\end{document}""")
        pages = [re.sub(r"\s", "", page) for page in pages_of(compile_tex("talk"))]
        self.assertEqual(len(pages), 5)
        # TeX draws an underscore as a rule, which is not text.
        for page in pages:
            self.assertIn('true&%\\"<>', page)
        self.assertIn('&%\\"<>$#{}\\undefined', pages[1])

    def test_other_scripts_look_as_they_do_on_screen(self):
        words = ["Привет", "κόσμος", "世界和平"]
        pages = ""
        for number, word in enumerate(words):
            model = f"agents a\nworld {word}\n"
            self.assertEqual(render("-", "--bare", "-o", f"{number}.tex", text=model),
                             f"{number}.tex\n")
            write(f"{number}.tex", read(f"{number}.tex").replace("[world]", "[]"))
            pages += f"\\Huge\\input{{{number}}}\\newpage"
            run("pango-view", "-q", "--font", "Cantarell, DejaVu Sans, Sans 60", "--text", word,
                "-o", f"screen-{number}.png")
        write("all.tex", r"\documentclass{article}\usepackage{tikz}\pagestyle{empty}"
              r"\begin{document}" + pages + r"\end{document}")
        run("pdftoppm", "-r", "100", "-H", "400", "-png", compile_tex("all"), "tex")
        screen = [ink_of(f"screen-{number}.png") for number in range(len(words))]
        for number, word in enumerate(words):
            drawn = ink_of(f"tex-{number + 1}.png")
            errors = [sum(abs(a - b) for a, b in zip(drawn, ink)) for ink in screen]
            right = errors.pop(number)
            self.assertLess(2 * right, min(errors), word)

    def test_a_letter_without_a_font_is_reported(self):
        self.assertIn("no installed font",
                      render("-", "-o", "a.svg", text='var p\nlabel "\U0010fffd"\n'))

    def test_svg_keeps_its_words(self):
        for view in [], ["--table"]:
            render("-", "--step", "1", "-o", "a.svg", *view, text=AWKWARD)
            svg = xml.parse("a.svg")
            self.assertEqual(svg.find("{*}title").text,
                             f"Аня: “{SIGNS} \\undefined Привет 世界 κόσμος”")
            self.assertIn('true&%_\\"<> ж false 界 true', svg.find("{*}desc").text.split("\n"))

    def test_black_and_white(self):
        def is_grey(*options):
            render("hexa", "-o", "a.svg", *options)
            colours = re.findall(r"rgb\((.*?)\)", read("a.svg"))
            return all(len(set(colour.replace(" ", "").split(","))) == 1 for colour in colours)
        self.assertFalse(is_grey())
        self.assertTrue(is_grey("--black-and-white"))
        self.assertTrue(is_grey("--black-and-white", "--table"))

    def test_a_table_keeps_its_places(self):
        render("cheryl", "--all-steps", "--rows", "day", "--columns", "month", "--colours", "",
               "-o", "t.pdf")
        pages = places_in("t.pdf")
        self.assertEqual(len(pages), 4)
        self.assertEqual(pages[3]["June"].real, pages[0]["June"].real)
        self.assertLess(pages[3]["May"].real, pages[3]["August"].real)
        self.assertEqual(pages[3]["May"].imag, pages[3]["August"].imag)

    def test_handout(self):
        render("muddy-children", "--handout", "-o", "h.pdf")
        self.assertIn("(A4)", run("pdfinfo", "h.pdf"))
        self.assertRegex("".join(pages_of("h.pdf")),
                         "(?s)^Muddy children.*Of n children.*The start.*000.*Step 1.*At least one"
                         ".*∃i ∈ 1..n: muddy.*7 worlds.*Only the world.*Step 3.*1 world")

    def test_graphviz_shows_the_labels(self):
        render("-", "-o", "a.dot", text=AWKWARD.replace("<> ж", "<>&lt;\\\\N ж"))
        svg = xml.fromstring(run("dot", "-Tsvg", "a.dot").encode())
        self.assertIn('true&%_\\"<>&lt;\\N ж false 界 true',
                      [text.text for text in svg.findall(".//{*}text")])

    def test_refusals_leave_the_file_as_it_was(self):
        write("a.tex", "mine")
        self.assertIn("too large for TeX",
                      render("sum-and-product", "--table", "-o", "a.tex", status=3))
        self.assertIn("×10¹² worlds",
                      render("muddy-children", "-D", "n=40", "-o", "a.tex", status=3))
        self.assertIn("nonsense", render("cheryl", "--rows", "nonsense", "-o", "a.tex", status=2))
        self.assertIn(".pdf", render("cheryl", "--handout", "-o", "a.tex", status=2))
        self.assertIn("--all-steps", render("cheryl", "--pause", "-o", "a.tex", status=2))
        self.assertIn("render", run(KRIPKE, "run", "cheryl", "--table", status=2))
        self.assertIn(".svg, .png or .pdf", render("cheryl", "-o", "a.gif", status=2))
        self.assertIn("steps 0 to 3", render("cheryl", "--step", "4", "-o", "a.svg", status=2))
        self.assertIn("missing/a.svg", render("cheryl", "-o", "missing/a.svg", status=2))
        self.assertIn("32768 worlds",
                      render("muddy-children", "-D", "n=15", "-o", "a.svg", status=3))
        self.assertEqual((os.listdir(), read("a.tex")), (["a.tex"], "mine"))

    def test_text_stays_text_in_a_pdf(self):
        model = ('agents Änne, b\nvar p, q\nÄnne sees p\nb sees q\n'
                 'label "<b>&{p}%s\\"{q}\\\\ 世界"\nannounce p "<i> & \\"so\\""\n')
        render("-", "--step", "1", "-o", "a.pdf", text=model)
        self.assertRegex(pages_of("a.pdf")[0],
                         r'(?s)Änne.*<b>&true%s"false\\.*<i> & "so".*2 worlds')

    def test_a_page_for_each_step(self):
        render("cheryl", "--all-steps", "-o", "a.pdf")
        dates = [re.findall(r"(?:May|June|July|August) \d+", page) for page in pages_of("a.pdf")]
        self.assertEqual(list(map(len, dates)), [10, 5, 3, 1])

    def test_steps_share_a_frame(self):
        names = render("hexa", "--all-steps", "-o", "h.png").split()
        self.assertEqual(names, [f"h-{step}.png" for step in range(6)])
        [kind] = set(run("identify", "-format", r"%m %wx%h\n", *names).splitlines())
        self.assertRegex(kind, "^PNG")

    def test_a_broken_helper_costs_only_the_layout(self):
        self.assertRegex(
            run("env", "KRIPKE_LAYOUT_HELPER=false", KRIPKE, "render", "hexa", "-o", "a.svg"),
            "^a.svg\n.*warning.*simpler layout")


cases = unittest.defaultTestLoader.getTestCaseNames(Export)
tap.run({name: Export(name).debug for name in cases}, around=tap.empty_folder)
