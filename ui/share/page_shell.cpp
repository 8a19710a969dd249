#include "ui/share/page_shell.h"

#include "ui/share/parts.h"

#include <QDir>
#include <QFile>

namespace tiltlab::ui {
namespace {

QByteArray resource(const QString& name) {
    QFile file(":/page/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("the program lacks " + name.toStdString());
    }
    return file.readAll();
}

/// A module cannot import from a file beside the page, so each is an address that holds its text.
std::string scripts() {
    PageJson modules;
    for (const QFileInfo& module : QDir(":/page").entryInfoList({"*.js"})) {
        modules["#" + module.baseName().toStdString()] = "data:text/javascript;charset=utf-8;base64," +
                                                         resource(module.fileName()).toBase64().toStdString();
    }
    return "<script>/* three.js: Copyright 2010-2019 three.js authors, under the MIT License */\n" +
           resource("three/three.min.js").toStdString() + "</script>\n<script type=\"importmap\">" +
           PageJson{{"imports", modules}}.dump() +
           "</script>\n<script type=\"module\">import '#main';</script>";
}

} // namespace

QByteArray filledPage(std::map<std::string, std::string> contents) {
    contents["style"] = resource("page.css").toStdString();
    contents["scripts"] = scripts();
    // One pass over the frame alone, so that a user's text is never taken for a name.
    const QByteArray frame = resource("page.html");
    QByteArray page;
    qsizetype from = 0;
    for (qsizetype open = frame.indexOf("{{"); open >= 0; open = frame.indexOf("{{", from)) {
        const qsizetype close = frame.indexOf("}}", open);
        page +=
            frame.sliced(from, open - from) +
            QByteArray::fromStdString(contents.at(frame.sliced(open + 2, close - open - 2).toStdString()));
        from = close + 2;
    }
    return page + frame.sliced(from);
}

} // namespace tiltlab::ui
