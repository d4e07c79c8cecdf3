import javax.inject.Inject
import org.gradle.api.tasks.testing.logging.TestExceptionFormat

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
val abis = pinned("abis").split(',')
val hasStandInSdk = providers.gradleProperty("standInSdk").isPresent
// Set by scripts/android-sdk/repositories.init.gradle, where no repository has the adapter.
val lacksUnityAds = extra.has("lacksUnityAds")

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
    "DONUT_PRIVACY_URL",
    "DONUT_REPORT_AD_URL",
    "DONUT_WEB_URL",
    "DONUT_CONFIG_URL",
    "DONUT_CONFIG_TOKEN",
    "DONUT_POSTHOG_HOST",
    "DONUT_POSTHOG_KEY",
    "DONUT_CHILD_DIRECTED",
)

android {
    namespace = "com.hitthedonut.shim"
    compileSdk = pinned("targetApi").toInt()
    ndkVersion = pinned("ndkVersion")

    defaultConfig {
        applicationId = appId
        minSdk = pinned("minApi").toInt()
        targetSdk = pinned("targetApi").toInt()
        versionName = appVersion
        versionCode = appVersion.split('.', '-', '+').take(3).fold(0) { code, part -> code * 1000 + part.toInt() }
        ndk { abiFilters += abis }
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

    // Compressed, the library is about a third of the size. Android unpacks it on install.
    packaging { jniLibs { useLegacyPackaging = true } }

    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_11
        targetCompatibility = JavaVersion.VERSION_11
    }

    lint {
        warningsAsErrors = true
        textReport = true
        // These ask the network what is newest, so a release could fail on an unchanged commit.
        disable += listOf("AndroidGradlePluginVersion", "GradleDependency", "NewerVersionAvailable", "OldTargetApi")
        // It cannot read the list from gradle.properties.
        disable += "ChromeOsAbiSupport"
    }
}

dependencies {
    // The vendors bring old Kotlin libraries, whose classes would be packed twice.
    "storeImplementation"(platform("org.jetbrains.kotlin:kotlin-bom:2.2.21"))
    "storeImplementation"("com.unity3d.ads-mediation:mediation-sdk:${pinned("levelPlayVersion")}")
    // LevelPlay fills only from networks whose adapters are here.
    if (!lacksUnityAds) {
        "storeImplementation"("com.unity3d.ads-mediation:unityads-adapter:${pinned("unityAdsAdapterVersion")}")
        "storeImplementation"("com.unity3d.ads:unity-ads:${pinned("unityAdsVersion")}")
    }
    "storeImplementation"("com.google.android.gms:play-services-appset:16.1.0")
    "storeImplementation"("com.google.android.gms:play-services-ads-identifier:18.0.1")
    "storeImplementation"("com.appsflyer:af-android-sdk:${pinned("appsFlyerVersion")}")
    "storeImplementation"("com.android.installreferrer:installreferrer:2.2")
    "storeImplementation"("com.facebook.android:facebook-core:${pinned("facebookVersion")}")

    testImplementation("androidx.test:core:1.7.0")
    testImplementation("junit:junit:${pinned("junitVersion")}")
    testImplementation("org.robolectric:robolectric:${pinned("robolectricVersion")}")
}

configurations.named { it.endsWith("Classpath") }.configureEach {
    resolutionStrategy {
        force("com.unity3d.ads-mediation:adquality-sdk:${pinned("adQualityVersion")}")
        failOnDynamicVersions()
    }
}

tasks.withType<Test>().configureEach {
    val fixtures = repoRoot.resolve("tests/fixtures/protocol.json")
    inputs.file(fixtures)
    systemProperty("donut.fixtures", fixtures.path)
    // Robolectric reaches into the JDK, and downloads Android with the test's own JVM.
    val opened = listOf("io", "lang", "net", "security", "text", "util").map { "java.base/java.$it" } +
        listOf("java.base/jdk.internal.access", "java.desktop/java.awt.font")
    jvmArgs(opened.map { "--add-opens=$it=ALL-UNNAMED" })
    System.getProperty("javax.net.ssl.trustStore")?.let { systemProperty("javax.net.ssl.trustStore", it) }
    maxHeapSize = "2g"
    testLogging { exceptionFormat = TestExceptionFormat.FULL }
}

val checkStoreSettings = tasks.register("checkStoreSettings") {
    val missing = (vendorKeys + "DONUT_PRIVACY_URL").filter { setting(it) == null }
    val notHttps = listOf("DONUT_PRIVACY_URL", "DONUT_REPORT_AD_URL").filter { setting(it)?.startsWith("https://") == false }
    val isSigned = setting("DONUT_KEYSTORE") != null
    doLast {
        if (missing.isNotEmpty()) {
            throw GradleException(
                "A store build needs ${missing.joinToString()} in the environment or as Gradle properties. " +
                    "The adhoc flavour needs no keys. See docs/reference/android.md.",
            )
        }
        if (notHttps.isNotEmpty()) throw GradleException("${notHttps.joinToString()} must be an https link.")
        if (lacksUnityAds) {
            val fault = "No repository has the Unity Ads adapter, so this store build would show no ads"
            if (isSigned) throw GradleException("$fault.")
            logger.warn("$fault, and cannot be signed.")
        }
    }
}
tasks.named { it.startsWith("preStore") }.configureEach { dependsOn(checkStoreSettings) }

@UntrackedTask(because = "Cargo knows what is out of date")
abstract class BuildRust @Inject constructor(private val processes: ExecOperations) : DefaultTask() {
    @get:Internal abstract val workspace: DirectoryProperty

    /** Unset with the stand-in SDK, which has no compiler. */
    @get:Internal abstract val ndkHome: DirectoryProperty
    @get:Internal abstract val api: Property<String>
    @get:Internal abstract val targets: ListProperty<String>
    @get:Internal abstract val cargoArguments: ListProperty<String>
    @get:Internal abstract val variables: MapProperty<String, String>
    @get:OutputDirectory abstract val libraries: DirectoryProperty

    @TaskAction
    fun compile() {
        val output = libraries.get().asFile
        // cargo-ndk keeps a copy that is newer than the library it built.
        output.listFiles()?.forEach { it.deleteRecursively() }
        for (abi in targets.get()) {
            val builder = when {
                ndkHome.isPresent -> listOf("cargo", "ndk", "-t", abi, "--platform", api.get(), "-o", output.path, "rustc")
                else -> listOf(workspace.file("scripts/android-library.sh").get().asFile.path, abi, output.path)
            }
            processes.exec {
                workingDir(workspace.get().asFile)
                environment(variables.get())
                ndkHome.orNull?.let { environment("ANDROID_NDK_HOME", it.asFile.path) }
                commandLine(builder + cargoArguments.get())
            }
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
        val cargo = tasks.register<BuildRust>("buildRust$suffix") {
            dependsOn("pre${suffix}Build")
            workspace.set(repoRoot)
            if (!hasStandInSdk) ndkHome.set(ndkFolder)
            api.set(pinned("minApi"))
            targets.set(abis)
            cargoArguments.addAll("--profile", pinned("rustProfile"), "--locked", "--lib", "--crate-type", "cdylib")
            if (variant.flavorName != "store") cargoArguments.addAll("--features", variant.flavorName!!)
            variables.set(rustSettings.mapNotNull { key -> setting(key)?.let { key to it } }.toMap())
        }
        val copyIcons = tasks.register<CopyIcons>("copyIcons$suffix") {
            icons.set(repoRoot.resolve("assets/baked/icon"))
        }
        variant.sources.jniLibs?.addGeneratedSourceDirectory(cargo, BuildRust::libraries)
        variant.sources.res?.addGeneratedSourceDirectory(copyIcons, CopyIcons::resources)
    }
}
