"""The verdicts in README.md and README.zh.md, between the two `results` comments of each."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tf1_scripts.lab.output.files import write_text
from tf1_scripts.report import measures as m
from tf1_scripts.report.evidence import Evidence, NotRun
from tf1_scripts.report.judgement import Judgement, Words, judge
from tf1_scripts.report.markdown import command, table
from tf1_scripts.report.rules import Verdict

_BLOCK = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- /results -->)", re.DOTALL)

# The claims that both READMEs show, each with its text and its finding in Chinese.
HEADLINES = {
    "A1": ("即使有 55,000 张图片，tanh 网络也会过拟合", "训练准确率比测试准确率[高/低] {}"),
    "A2": ("只有 10,000 张图片时，tanh 网络会过拟合", "训练准确率比测试准确率[高/低] {}"),
    "A4b": ("在 10,000 张图片上，dropout 能缩小 gap", "gap [缩小/扩大]了 {}"),
    "A4d": ("在 10,000 张图片上，dropout 能把 gap 缩小很多（至少一半）", "gap [缩小/扩大]了 {}"),
    "B2b": ("在 1,000 张图片上，测试损失先降后升", "最终的损失比最低点高 {}"),
    "C1e": (
        "网络太宽，泛化就会变差",
        "512 个单元的测试损失比验证集选出的宽度[高/低] {}"
        " | 在每个种子下，都是最宽的网络（512 个单元）验证损失最低",
    ),
    "C3a": ("四层都用 dropout，泛化比不用更好", "测试准确率[高/低] {}"),
    "C3b": ("四层都用 dropout，泛化比只用一层更好", "测试准确率[高/低] {}"),
    "C4c": ("用平移做数据增强有帮助", "测试准确率[提高/降低]了 {}"),
    "D2a": (
        "在 Fashion-MNIST 上，两层都取 0.2 的 dropout 没有明显作用",
        "最后五轮的测试准确率[提高/降低]了 {}",
    ),
    "E1b": ("网络越大，最终的测试损失越高", "512 个单元比 16 个单元[高/低] {}"),
}
# Each article by its own title or first heading, and the scripts that show its headlines.
_ARTICLES = {
    "A": ("《0x00 过拟合问题》", "overfit_full, overfit_swap, overfit_dropout --swap"),
    "B": ("《在MNIST上观测过拟合》", "overfit_small_sample"),
    "C": (
        "冯蓉珍、翟高粤的论文，首节为《过拟合和欠拟合》",
        "capacity, dropout_layers, augmentation",
    ),
    "D": ("《通过丢弃法缓解过拟合问题》", "fashion_dropout"),
    "E": ("以“防止过拟合最简单的方式是降低模型复杂度”开头的一篇", "imdb_capacity"),
}
_VERDICTS = {
    Verdict.SUPPORTED: "成立",
    Verdict.CONTRADICTED: "不成立",
    Verdict.INCONCLUSIVE: "尚无定论",
}
_CHINESE = Words(
    share="，相当于对照组错误率的 {:.0f}%",
    small="，效应较小",
    may_be_chance="，可能只是偶然",
    undecided="；不同种子的结果相差太大，无法下结论",
    stop="。",
)


def update(evidence: Evidence, checkout: Path) -> None:
    for name, block in blocks(evidence).items():
        before, after = _BLOCK.split((checkout / name).read_text(encoding="utf-8"))
        write_text(checkout / name, before + block + after)


def blocks(evidence: Evidence) -> dict[str, str]:
    judgements = judge(evidence)
    shown = {label: judgements[label] for label in HEADLINES if label in judgements}
    counts = Counter(judgement.verdict for judgement in judgements.values())
    return {
        "README.md": _english(shown, counts, evidence),
        "README.zh.md": _chinese(shown, counts, evidence),
    }


def _english(shown: Mapping[str, Judgement], counts: Counter[Verdict], evidence: Evidence) -> str:
    supported, contradicted, inconclusive = (counts[verdict] for verdict in Verdict)
    rows = ([label, j.claim.text, f"**{j.verdict}**", str(j)] for label, j in shown.items())
    parts = [
        f"Of {counts.total()} claims, {supported} are supported, {contradicted} contradicted and "
        f"{inconclusive} inconclusive. [The results](docs/results.md) have them all.\n",
        table(["", "Claim", "Verdict", "What we measured"], rows),
    ]
    with suppress(NotRun):
        least, most = m.shares_from_data(evidence)
        parts.append(
            "Article A credits dropout with a much smaller gap, but it also trains on more images. "
            f"**From {least:.0%} to {most:.0%} of that improvement comes from the data**, "
            "depending on which is added first.\n"
        )
    with suppress(NotRun):
        plain, few, many = (
            evidence.arm(*arm).final("test_accuracy").mean
            for arm in (m.SMALL_SAMPLE, m.RECIPE, (*m.RECIPE, "all_data"))
        )
        parts.append(
            f"Article B's network gets {plain:.2f}% from its 1,000 images. With `best_recipe.py` "
            f"it gets **{few:.2f}%** from as many, and **{many:.2f}%** from 55,000.\n"
        )
    return "\n".join(parts)


def _chinese(shown: Mapping[str, Judgement], counts: Counter[Verdict], evidence: Evidence) -> str:
    tally = "，".join(f"{counts[verdict]} 条{word}" for verdict, word in _VERDICTS.items())
    parts = [
        f"我们检验了 {counts.total()} 条说法：{tally}。全部结果见 [results.md](docs/results.md)。\n"
    ]
    for letter, (title, scripts) in _ARTICLES.items():
        rows = (
            [label, HEADLINES[label][0], f"**{_VERDICTS[j.verdict]}**", _chinese_finding(j)]
            for label, j in shown.items()
            if label.startswith(letter)
        )
        parts += [
            f"### 文章 {letter}：{title}\n",
            "".join(command(*line.split()) for line in scripts.split(", ")),
            table(["", "说法", "结论", "我们测得的结果"], rows),
        ]
    with suppress(NotRun):
        least, most = m.shares_from_data(evidence)
        parts.append(
            "文章 A 把 gap 的缩小归功于 dropout，但它同时也换用了更多的训练图片。"
            f"**这一改善有 {least:.0%} 至 {most:.0%} 来自数据**，具体取决于先加哪一项。\n"
        )
    return "\n".join(parts)


def _chinese_finding(judgement: Judgement) -> str:
    finding = HEADLINES[judgement.claim.label][1]
    return judgement.sentence(finding, _CHINESE).replace("points", "个百分点")
