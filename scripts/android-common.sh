# shellcheck shell=bash
# Sourced by the scripts that build the Android shim without the Android SDK.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=$(realpath -m "${DONUT_CACHE:-$HOME/.cache/hit-the-donut}")
# The newest Android whose classes JDK 17 can read.
android_all=14-robolectric-10818077

# pinned NAME: a value from gradle.properties.
pinned() {
    sed -n "s/^$1=//p" "$root/android/gradle.properties"
}

# dependency GOAL ARGS...: runs Maven's dependency plugin, away from stdout.
dependency() {
    mvn --batch-mode --quiet "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:$1" "${@:2}" >&2
}

# artifact GROUP NAME VERSION [TYPE]: fetches it once and prints its path.
artifact() {
    local type=${4:-jar}
    local file=$cache/maven/$2-$3.$type
    if [[ ! -f $file ]]; then
        # Moved into place, so that an interrupted copy is never taken for the artifact.
        dependency copy "-Dartifact=$1:$2:$3:$type" "-DoutputDirectory=$cache/maven/partial" \
            -Dmdep.overWriteReleases=true || return
        mv "$cache/maven/partial/${file##*/}" "$file" || return
    fi
    echo "$file"
}

android_jar() {
    artifact org.robolectric android-all "$android_all"
}

# compile OUT CLASSPATH ARGS...: Java 8, as dx reads nothing newer. Warnings about the libraries'
# own class files are off.
compile() {
    mkdir -p "$1"
    javac --release 8 -encoding UTF-8 -proc:none -implicit:none -Xlint:all,-options,-classfile,-path \
        -d "$1" -cp "$2" "${@:3}"
}

# compile_flavour FLAVOUR OUT CLASSPATH
compile_flavour() {
    compile "$2" "$3" -Werror "$root"/android/app/src/{main,"$1"}/java/com/hitthedonut/shim/*.java
}
