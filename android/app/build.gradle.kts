import javax.inject.Inject

plugins {
    id("com.android.application")
}

/** From the environment or a Gradle property. Blank is unset, as a missing CI secret is blank. */
fun setting(name: String): String? =
    providers.environmentVariable(name).orNull?.takeIf { it.isNotBlank() }
        ?: providers.gradleProperty(name).orNull?.takeIf { it.isNotBlank() }

fun required(name: String): String = setting(name) ?: throw GradleException("$name is not set: see docs/reference/android.md")

fun pinned(name: String): String = providers.gradleProperty(name).get()

val repoRoot: File = rootDir.parentFile
val appId = rootProject.extra["appId"] as String
val appVersion = rootProject.extra["appVersion"] as String
val vendorKeys = listOf(
    "DONUT_LEVELPLAY_APP_KEY",
    "DONUT_LEVELPLAY_REWARDED",
    "DONUT_LEVELPLAY_INTERSTITIAL",
    "DONUT_LEVELPLAY_BANNER",
    "DONUT_APPSFLYER_KEY",
    "DONUT_FACEBOOK_APP_ID",
    "DONUT_FACEBOOK_CLIENT_TOKEN",
)
val rustSettings = listOf(
    "DONUT_CONFIG_URL",
    "DONUT_CONFIG_TOKEN",
    "DONUT_POSTHOG_HOST",
    "DONUT_POSTHOG_KEY",
    "DONUT_CHILD_DIRECTED",
)

android {
    namespace = "com.hitthedonut.shim"
    compileSdk = pinned("targetApi").toInt()
    // From r28 the NDK links for 16 KB pages.
    ndkVersion = "28.2.13676358"

    defaultConfig {
        applicationId = appId
        minSdk = pinned("minApi").toInt()
        targetSdk = pinned("targetApi").toInt()
        versionName = appVersion
        versionCode = appVersion.split('.', '-', '+').take(3).fold(0) { code, part -> code * 1000 + part.toInt() }
        ndk { abiFilters += listOf("arm64-v8a", "x86_64") }
    }

    val debugKey = signingConfigs.getByName("debug")
    val releaseKey = setting("DONUT_KEYSTORE")?.let { keystore ->
        signingConfigs.create("release") {
            storeFile = repoRoot.resolve(keystore)
            storePassword = required("DONUT_KEYSTORE_PASSWORD")
            keyAlias = required("DONUT_KEY_ALIAS")
            keyPassword = setting("DONUT_KEY_PASSWORD") ?: storePassword
        }
    }

    flavorDimensions += "audience"
    productFlavors {
        create("store") {
            signingConfig = releaseKey
            vendorKeys.forEach { key -> resValue("string", key.lowercase(), setting(key) ?: "unset") }
        }
        create("adhoc") {
            isDefault = true
            applicationIdSuffix = ".adhoc"
            signingConfig = releaseKey ?: debugKey
        }
        create("studio") {
            applicationIdSuffix = ".studio"
            signingConfig = releaseKey ?: debugKey
        }
    }

    buildTypes {
        getByName("release") {
            ndk { debugSymbolLevel = "SYMBOL_TABLE" }
        }
    }

    if (setting("DONUT_CHILD_DIRECTED") == "1") {
        // A build type's manifest outranks the flavour's and the vendors'.
        sourceSets.getByName("debug").manifest.srcFile("src/child/AndroidManifest.xml")
        sourceSets.getByName("release").manifest.srcFile("src/child/AndroidManifest.xml")
    }

    buildFeatures { resValues = true }

    // scripts/android-package.sh dexes the same sources with dx, which cannot desugar.
    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_1_8
        targetCompatibility = JavaVersion.VERSION_1_8
    }
}

dependencies {
    "storeImplementation"("com.unity3d.ads-mediation:mediation-sdk:${pinned("levelPlayVersion")}")
    // LevelPlay fills only from networks whose adapters are here.
    "storeImplementation"("com.unity3d.ads-mediation:unityads-adapter:5.+")
    "storeImplementation"("com.unity3d.ads:unity-ads:4.+")
    "storeImplementation"("com.google.android.gms:play-services-appset:16.0.2")
    "storeImplementation"("com.google.android.gms:play-services-ads-identifier:18.0.1")
    "storeImplementation"("com.appsflyer:af-android-sdk:${pinned("appsFlyerVersion")}")
    "storeImplementation"("com.android.installreferrer:installreferrer:2.2")
    "storeImplementation"("com.facebook.android:facebook-core:${pinned("facebookVersion")}")

    testImplementation("junit:junit:${pinned("junitVersion")}")
    testImplementation("org.robolectric:robolectric:${pinned("robolectricVersion")}")
}

tasks.withType<Test>().configureEach {
    systemProperty("donut.fixtures", repoRoot.resolve("tests/fixtures/protocol.json").path)
    jvmArgs(file("../robolectric.args").readLines())
}

val checkVendorKeys = tasks.register("checkVendorKeys") {
    val missing = vendorKeys.filter { setting(it) == null }
    doLast {
        if (missing.isNotEmpty()) {
            throw GradleException(
                "A store build needs ${missing.joinToString()} in the environment or as Gradle properties. " +
                    "The adhoc flavour needs no keys. See docs/reference/android.md.",
            )
        }
    }
}
tasks.named { it.startsWith("preStore") }.configureEach { dependsOn(checkVendorKeys) }

@UntrackedTask(because = "Cargo knows what is out of date")
abstract class CargoNdk @Inject constructor(private val processes: ExecOperations) : DefaultTask() {
    @get:Internal abstract val workspace: DirectoryProperty
    @get:Internal abstract val ndkHome: DirectoryProperty
    @get:Internal abstract val api: Property<String>
    @get:Internal abstract val flavour: Property<String>
    @get:Internal abstract val variables: MapProperty<String, String>
    @get:OutputDirectory abstract val libraries: DirectoryProperty

    @TaskAction
    fun compile() {
        val command = mutableListOf("cargo", "ndk", "-t", "arm64-v8a", "-t", "x86_64", "--platform", api.get())
        command += listOf("-o", libraries.get().asFile.path, "rustc", "--lib", "--crate-type", "cdylib", "--release")
        if (flavour.get() != "store") command += listOf("--features", flavour.get())
        // cargo-ndk keeps a copy that is newer than the library it built.
        libraries.get().asFile.listFiles()?.forEach { it.deleteRecursively() }
        processes.exec {
            workingDir(workspace.get().asFile)
            environment(variables.get())
            environment("ANDROID_NDK_HOME", ndkHome.get().asFile.path)
            commandLine(command)
        }
    }
}

abstract class CopyIcons : DefaultTask() {
    @get:InputDirectory abstract val icons: DirectoryProperty
    @get:OutputDirectory abstract val resources: DirectoryProperty

    @TaskAction
    fun copyAll() {
        val densities = mapOf("android_foreground" to "xxxhdpi", "android_monochrome" to "xxxhdpi", "splash" to "xhdpi")
        for ((icon, density) in densities) {
            val copy = resources.get().file("drawable-$density/$icon.png").asFile
            icons.get().file("$icon.png").asFile.copyTo(copy, overwrite = true)
        }
    }
}

val ndkFolder = androidComponents.sdkComponents.ndkDirectory
androidComponents {
    onVariants { variant ->
        val suffix = variant.name.replaceFirstChar { it.uppercase() }
        val cargo = tasks.register<CargoNdk>("cargoNdk$suffix") {
            dependsOn("pre${suffix}Build")
            workspace.set(repoRoot)
            ndkHome.set(ndkFolder)
            api.set(pinned("minApi"))
            flavour.set(variant.flavorName)
            variables.set(rustSettings.mapNotNull { key -> setting(key)?.let { key to it } }.toMap())
        }
        val copyIcons = tasks.register<CopyIcons>("copyIcons$suffix") {
            icons.set(repoRoot.resolve("assets/baked/icon"))
        }
        variant.sources.jniLibs?.addGeneratedSourceDirectory(cargo, CargoNdk::libraries)
        variant.sources.res?.addGeneratedSourceDirectory(copyIcons, CopyIcons::resources)
    }
}
