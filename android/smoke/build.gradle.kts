plugins {
    id("com.android.test")
}

val appId = rootProject.extra["appId"] as String

fun pinned(name: String): String = providers.gradleProperty(name).get()

android {
    namespace = "com.hitthedonut.smoke"
    compileSdk = pinned("targetApi").toInt()
    targetProjectPath = ":app"
    // The game ends its process after each scenario, so the test runs in a process of its own.
    experimentalProperties["android.experimental.self-instrumenting"] = true

    defaultConfig {
        minSdk = pinned("minApi").toInt()
        targetSdk = pinned("targetApi").toInt()
        testInstrumentationRunner = "androidx.test.runner.AndroidJUnitRunner"
    }

    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_11
        targetCompatibility = JavaVersion.VERSION_11
    }

    flavorDimensions += "audience"
    productFlavors {
        create("store") { manifestPlaceholders["gameId"] = appId }
        create("adhoc") { manifestPlaceholders["gameId"] = "$appId.adhoc" }
    }
}

dependencies {
    implementation("androidx.test:runner:1.7.0")
    implementation("junit:junit:${pinned("junitVersion")}")
}
