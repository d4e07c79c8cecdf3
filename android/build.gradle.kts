plugins {
    id("com.android.application") version "8.13.0" apply false
    id("com.android.test") version "8.13.0" apply false
}

// Cargo.toml is the only place where the app id and the version are set.
fun cargoValue(table: String, key: String): String =
    file("../Cargo.toml").readLines()
        .dropWhile { it.trim() != "[$table]" }
        .drop(1)
        .takeWhile { !it.startsWith("[") }
        .firstOrNull { it.startsWith("$key = ") }
        ?.split('"')?.get(1)
        ?: throw GradleException("Cargo.toml has no $key in [$table]")

extra["appId"] = cargoValue("package.metadata.app", "id")
extra["appVersion"] = cargoValue("workspace.package", "version")
